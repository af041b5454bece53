#pragma once

#include "genlib/core/assets.h"
#include "genlib/core/raster.h"
#include "netdebug/capture/codec/bytes.h"

#include <optional>

namespace seedscope::capture {

/// Writes values or reads them, so that one `code` function for each type does both, and checks
/// the same either way. Writing never changes a value. Every call may throw `Trouble`.
class Coder {
public:
    static constexpr std::size_t mostListBytes = std::size_t{1} << 30U; ///< All lists, in memory.
    static constexpr int longestSide = 32768;
    static constexpr double farthest = 1e12;

    Coder() = default;
    explicit Coder(std::string_view bytes) : input_(bytes) {}

    [[nodiscard]] bool reading() const { return input_.has_value(); }
    [[nodiscard]] std::string takeBytes() { return std::move(output_.bytes); }

    template <class... Values>
    void operator()(Values&... values) {
        (code(*this, values), ...);
    }

    void check(bool holds, std::string_view what) const {
        if (!holds) {
            throw Trouble(
                fmt::format("{}{} is out of range", reading() ? "it is damaged: " : "", what));
        }
    }

    template <class Whole>
    void whole(Whole& value) {
        constexpr bool isSigned = std::is_signed_v<Whole>;
        if (!reading()) {
            const auto bits = static_cast<std::uint64_t>(value);
            output_.whole(isSigned ? zigzag(bits) : bits);
            return;
        }
        const std::uint64_t bits = isSigned ? unzigzag(input_->whole()) : input_->whole();
        value = static_cast<Whole>(bits);
        check(static_cast<std::uint64_t>(value) == bits, "a whole number");
    }

    /// Any double, also NaN.
    void number(double& value) {
        if (reading()) {
            value = input_->number();
        } else {
            output_.number(value);
        }
    }

    void text(std::string& value) {
        if (reading()) {
            value = input_->text();
        } else {
            output_.text(value);
        }
    }

    template <class Number>
    void between(Number& value, std::type_identity_t<Number> least,
                 std::type_identity_t<Number> most, std::string_view what) {
        (*this)(value);
        check(value >= least && value <= most, what);
    }

    template <class Enum>
    void choice(Enum& value, Enum last, std::string_view what) {
        auto number = static_cast<unsigned>(value);
        between(number, 0, static_cast<unsigned>(last), what);
        if (reading()) {
            value = static_cast<Enum>(number);
        }
    }

    /// The length of a list.
    std::size_t count(std::size_t size, std::size_t bytesOfItem) {
        whole(size);
        if (size > (mostListBytes - listBytes_) / bytesOfItem) {
            throw Trouble("its lists take more than 1 GiB of memory, which is the limit");
        }
        listBytes_ += size * bytesOfItem;
        return size;
    }

    /// Memory grows only with what has really been read.
    template <class Item>
    void list(std::vector<Item>& items, const auto& each) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a list of pointers takes just that
        const std::size_t size = count(items.size(), sizeof(Item));
        for (std::size_t i = 0; i < size; ++i) {
            each(reading() ? items.emplace_back() : items[i]);
        }
    }

    /// The lowest byte of every value, then the next, and so on: alike bytes pack better.
    template <class T>
    void raster(Raster<T>& raster) {
        Cell size = raster.extent();
        between(size.x, 0, longestSide, "the width of a layer");
        between(size.y, 0, longestSide, "the height of a layer");
        const std::size_t cells = std::size_t{1} * size.x * size.y;
        if (reading()) {
            const std::string_view planes = input_->take(cells * sizeof(T));
            raster = Raster<T>(size.x, size.y);
            transpose(planes, sizeof(T), cells, reinterpret_cast<char*>(raster.row(0)));
        } else {
            const std::size_t start = output_.bytes.size();
            output_.bytes.resize(start + cells * sizeof(T));
            transpose({reinterpret_cast<const char*>(raster.row(0)), cells * sizeof(T)}, cells,
                      sizeof(T), output_.bytes.data() + start);
        }
    }

private:
    static void transpose(std::string_view from, std::size_t rows, std::size_t columns, char* to) {
        if (rows == 1 || columns == 1) {
            std::ranges::copy(from, to);
            return;
        }
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t column = 0; column < columns; ++column) {
                to[column * rows + row] = from[row * columns + column];
            }
        }
    }

    std::optional<Input> input_;
    Output output_;
    std::size_t listBytes_ = 0;
};

void code(Coder& coder, std::integral auto& value) {
    coder.whole(value);
}

inline void code(Coder& coder, double& value) {
    coder.number(value);
}

inline void code(Coder& coder, std::string& value) {
    coder.text(value);
}

inline void code(Coder& coder, Point& point) {
    coder.between(point.x, -Coder::farthest, Coder::farthest, "a place");
    coder.between(point.y, -Coder::farthest, Coder::farthest, "a place");
}

inline void code(Coder& coder, Rect& rect) {
    coder.between(rect.x, -Coder::farthest, Coder::farthest, "a place");
    coder.between(rect.y, -Coder::farthest, Coder::farthest, "a place");
    coder.between(rect.width, 0, Coder::farthest, "a width");
    coder.between(rect.height, 0, Coder::farthest, "a height");
}

inline void code(Coder& coder, Cell& cell) {
    constexpr int farthest = 1 << 20;
    coder.between(cell.x, -farthest, farthest, "a tile's place");
    coder.between(cell.y, -farthest, farthest, "a tile's place");
}

template <class First, class Second>
void code(Coder& coder, std::pair<First, Second>& pair) {
    coder(pair.first, pair.second);
}

template <class Item>
void code(Coder& coder, std::vector<Item>& items) {
    coder.list(items, [&coder](Item& item) { coder(item); });
}

template <class Item>
void code(Coder& coder, std::optional<Item>& item) {
    bool present = item.has_value();
    coder(present);
    if (present) {
        coder(coder.reading() ? item.emplace() : *item);
    }
}

template <class Item, class Order>
void code(Coder& coder, std::map<std::string, Item, Order>& items) {
    auto next = items.begin();
    for (std::size_t left = coder.count(items.size(), sizeof(*next)); left > 0; --left) {
        std::string key = coder.reading() ? "" : next->first;
        coder(key);
        coder(coder.reading() ? items[key] : (next++)->second);
    }
}

/// Checks the names too.
void code(Coder& coder, AssetFiles& files);

template <class T>
T orThrow(Result<T> result) {
    if (!result) {
        throw Trouble(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

} // namespace seedscope::capture
