#include "netdebug/trace/chunk.h"

#include <span>

namespace seedscope {
namespace {

template <class... Columns>
std::size_t bytesOf(const Columns&... columns) {
    return ((columns.capacity() * sizeof(typename Columns::value_type)) + ...);
}

template <class T>
std::optional<T> getSparse(const std::vector<std::optional<T>>& column, std::size_t row) {
    return row < column.size() ? column[row] : std::nullopt;
}

} // namespace

std::size_t Traits::bytes() const {
    std::size_t bytes = sizeof(Traits) + bytesOf(id.word, kind, shapes);
    for (const auto& prop : props) {
        bytes += sizeof(prop) + bytesOf(prop.first, prop.second);
    }
    return bytes;
}

TraitsPointer changed(const TraitsPointer& traits, const protocol::TraitChanges& changes) {
    const auto differs = [](const auto& held, const auto& sent) { return sent && held != *sent; };
    if (!differs(traits->kind, changes.kind) && !differs(traits->mode, changes.mode) &&
        !differs(traits->shapes, changes.shapes) && !differs(traits->props, changes.props)) {
        return traits;
    }
    return std::make_shared<const Traits>(
        Traits{traits->id, changes.kind.value_or(traits->kind), changes.mode.value_or(traits->mode),
               changes.shapes.value_or(traits->shapes), changes.props.value_or(traits->props)});
}

void Chunk::reserve(std::size_t rows) {
    keys.reserve(rows);
    positions.reserve(rows);
    origins.reserve(rows);
    traitIndices.reserve(rows);
}

std::uint32_t Chunk::addTraits(TraitsPointer added) {
    traitBytes += added->bytes();
    traits.push_back(std::move(added));
    return static_cast<std::uint32_t>(traits.size() - 1);
}

void Chunk::endFrame(std::optional<std::int64_t> tick) {
    const std::size_t first = frames.empty() ? 0 : frames.back().first + frames.back().size;
    frames.push_back({first, keys.size() - first, tick});
}

std::size_t Chunk::bytes() const {
    return bytesOf(keys, positions, origins, traitIndices, velocities, rotations, traits, frames) +
           traitBytes;
}

std::optional<Vec3> StoredFrame::velocity(std::size_t row) const {
    return getSparse(chunk->velocities, first + row);
}

std::optional<double> StoredFrame::rotation(std::size_t row) const {
    return getSparse(chunk->rotations, first + row);
}

std::optional<std::size_t> StoredFrame::find(EntityKey wanted, std::size_t guess) const {
    if (size == 0) {
        return std::nullopt;
    }
    const auto keys = std::span(chunk->keys).subspan(first, size);
    if (guess >= size || keys[guess] != wanted) {
        guess = std::ranges::lower_bound(keys, wanted) - keys.begin();
    }
    return guess < size && keys[guess] == wanted ? std::optional(guess) : std::nullopt;
}

Vec3 Moment::position(std::size_t row) const {
    const auto next = after.find(before.key(row), row);
    if (!next || after.origin(*next) == Chunk::Origin::Teleported) {
        return before.position(row);
    }
    return mix(before.position(row), after.position(*next), share);
}

std::optional<Vec3> Moment::positionOf(EntityKey key, std::size_t guess) const {
    const auto row = before.find(key, guess);
    return row ? std::optional(position(*row)) : std::nullopt;
}

} // namespace seedscope
