#pragma once

#include "genlib/core/geometry.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace seedscope {

/// A rectangle of plain values, row after row with no padding.
template <class T>
class Raster {
public:
    Raster() = default;

    /// Leaves the values unset, for callers that write them all: clearing a large map costs a
    /// good part of what computing it does.
    Raster(int width, int height)
        : width_(width), height_(height), values_(std::make_unique_for_overwrite<T[]>(size())) {}

    Raster(int width, int height, T value) : Raster(width, height) {
        std::ranges::fill(values(), value);
    }

    Raster(const Raster& other) : Raster(other.width_, other.height_) {
        std::ranges::copy(other.values(), values_.get());
    }
    Raster(Raster&& other) noexcept { swap(other); }
    Raster& operator=(Raster other) noexcept {
        swap(other);
        return *this;
    }
    ~Raster() = default;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Cell extent() const { return {width_, height_}; }
    [[nodiscard]] std::size_t size() const { return offsetOf(height_); }

    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }

    T& operator[](Cell cell) { return row(cell.y)[cell.x]; }
    const T& operator[](Cell cell) const { return row(cell.y)[cell.x]; }

    [[nodiscard]] T valueOr(Cell cell, T outside) const {
        return contains(cell) ? (*this)[cell] : outside;
    }

    T* row(int y) { return values_.get() + offsetOf(y); }
    [[nodiscard]] const T* row(int y) const { return values_.get() + offsetOf(y); }

    std::span<T> values() { return {values_.get(), size()}; }
    [[nodiscard]] std::span<const T> values() const { return {values_.get(), size()}; }

    friend bool operator==(const Raster& a, const Raster& b) {
        return a.width_ == b.width_ && std::ranges::equal(a.values(), b.values());
    }

private:
    [[nodiscard]] std::size_t offsetOf(int y) const { return static_cast<std::size_t>(y) * width_; }

    void swap(Raster& other) noexcept {
        std::swap(width_, other.width_);
        std::swap(height_, other.height_);
        std::swap(values_, other.values_);
    }

    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<T[]> values_;
};

template <class T>
CellRange cellsOf(const Raster<T>& raster) {
    return {raster.extent()};
}

} // namespace seedscope
