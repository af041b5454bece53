#include "netdebug/trace/frame_store.h"

#include <span>

namespace seedscope {
namespace {

constexpr double chunkSeconds = 2;
constexpr std::size_t chunkRows = std::size_t{1} << 17U;
constexpr std::size_t chunkFrames = 1024;
constexpr std::size_t mostDepartedBytes = std::size_t{16} << 20U;

template <class... Columns>
std::size_t bytesOf(const Columns&... columns) {
    return ((columns.capacity() * sizeof(typename Columns::value_type)) + ...);
}

std::size_t bytesOfTraits(const Traits& traits) {
    std::size_t bytes = sizeof(Traits) + bytesOf(traits.id.word, traits.kind, traits.shapes);
    for (const auto& prop : traits.props) {
        bytes += sizeof(prop) + bytesOf(prop.first, prop.second);
    }
    return bytes;
}

template <class T>
void setSparse(std::vector<std::optional<T>>& column, std::size_t row,
               const std::optional<T>& value) {
    if (value) {
        column.resize(row);
        column.push_back(value);
    }
}

template <class T>
std::optional<T> getSparse(const std::vector<std::optional<T>>& column, std::size_t row) {
    return row < column.size() ? column[row] : std::nullopt;
}

Traits changed(Traits traits, const protocol::TraitChanges& changes) {
    const auto replace = [](auto& held, const auto& sent) {
        if (sent) {
            held = *sent;
        }
    };
    replace(traits.kind, changes.kind);
    replace(traits.mode, changes.mode);
    replace(traits.shapes, changes.shapes);
    replace(traits.props, changes.props);
    return traits;
}

std::size_t sizeOnceStored(const protocol::Frame& frame, const StoredFrame& previous) {
    if (!frame.partial) {
        return frame.entities.size();
    }
    const auto isNew = [&](const protocol::Entity& sent) { return !previous.find(sent.id.key); };
    return previous.size + std::ranges::count_if(frame.entities, isNew);
}

} // namespace

std::size_t Chunk::bytes() const {
    return bytesOf(keys, positions, origins, traitIndices, velocities, rotations, traits) +
           traitBytes + frames * sizeof(StoredFrame);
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

Result<void> FrameStore::append(double t, const protocol::Frame& frame) {
    const StoredFrame previous = empty() ? StoredFrame{.t = t} : frames_.back();
    if (t < previous.t) {
        return badInput("time ran backwards, from {} to {}. Take 't' from a monotonic clock",
                        previous.t, t);
    }
    const std::size_t size = sizeOnceStored(frame, previous);
    if (size > mostEntities) {
        return badInput("{} entities in one space; the limit is {}", size, mostEntities);
    }

    Chunk& chunk = *chunkFor(t);
    const std::size_t first = chunk.keys.size();
    std::size_t old = 0;
    const auto passOverOld = [&] {
        if (frame.partial) {
            addHeldRow(previous, old);
        } else {
            departed_[previous.key(old)] = previous.traits(old);
            departedBytes_ += bytesOfTraits(*previous.traits(old));
        }
        ++old;
    };
    for (const protocol::Entity& entity : frame.entities) {
        while (old < previous.size && previous.key(old) < entity.id.key) {
            passOverOld();
        }
        const bool known = old < previous.size && previous.key(old) == entity.id.key;
        addRow(entity, known ? carryTraits(previous, old++) : traitsOfNewcomer(entity.id));
    }
    while (old < previous.size) {
        passOverOld();
    }
    if (departedBytes_ > mostDepartedBytes) {
        departed_.clear();
        departedBytes_ = 0;
    }

    ++chunk.frames;
    frames_.push_back({t, frame.tick, std::exchange(broken_, false), chunks_.back(), first, size});
    hasDepth_ = hasDepth_ || frame.hasDepth;
    return {};
}

const std::shared_ptr<Chunk>& FrameStore::chunkFor(double t) {
    if (chunks_.empty()) {
        return chunks_.emplace_back(std::make_shared<Chunk>());
    }
    const Chunk& last = *chunks_.back();
    const double age = t - frames_[frames_.size() - last.frames].t;
    if (age < chunkSeconds && last.keys.size() < chunkRows && last.frames < chunkFrames) {
        return chunks_.back();
    }
    closedBytes_ += last.bytes();
    Chunk& next = *chunks_.emplace_back(std::make_shared<Chunk>());
    // The last chunk's size is the best guess, and growing a column copies it.
    const std::size_t rows = last.keys.size() + last.keys.size() / 16;
    next.keys.reserve(rows);
    next.positions.reserve(rows);
    next.origins.reserve(rows);
    next.traitIndices.reserve(rows);
    return chunks_.back();
}

std::uint32_t FrameStore::addTraits(TraitsPointer traits) {
    Chunk& chunk = *chunks_.back();
    chunk.traits.push_back(std::move(traits));
    return static_cast<std::uint32_t>(chunk.traits.size() - 1);
}

std::uint32_t FrameStore::carryTraits(const StoredFrame& previous, std::size_t row) {
    return previous.chunk == chunks_.back() ? previous.chunk->traitIndices[previous.first + row]
                                            : addTraits(previous.traits(row));
}

std::uint32_t FrameStore::traitsOfNewcomer(const protocol::Id& id) {
    auto returning = departed_.extract(id.key);
    TraitsPointer traits =
        returning ? std::move(returning.mapped()) : std::make_shared<const Traits>(Traits{id});
    chunks_.back()->traitBytes += bytesOfTraits(*traits);
    departedBytes_ -= returning ? std::min(departedBytes_, bytesOfTraits(*traits)) : 0;
    return addTraits(std::move(traits));
}

void FrameStore::addRow(const protocol::Entity& entity, std::uint32_t traitIndex) {
    Chunk& chunk = *chunks_.back();
    if (entity.changes) {
        Traits traits = changed(*chunk.traits[traitIndex], *entity.changes);
        if (traits != *chunk.traits[traitIndex]) {
            chunk.traitBytes += bytesOfTraits(traits);
            traitIndex = addTraits(std::make_shared<const Traits>(std::move(traits)));
        }
    }
    setSparse(chunk.velocities, chunk.keys.size(), entity.velocity);
    setSparse(chunk.rotations, chunk.keys.size(), entity.rotation);
    chunk.keys.push_back(entity.id.key);
    chunk.positions.push_back(entity.position);
    chunk.origins.push_back(entity.teleport ? Chunk::Origin::Teleported : Chunk::Origin::Sent);
    chunk.traitIndices.push_back(traitIndex);
}

void FrameStore::addHeldRow(const StoredFrame& previous, std::size_t row) {
    addRow({{previous.key(row)},
            previous.position(row),
            previous.velocity(row),
            previous.rotation(row)},
           carryTraits(previous, row));
    chunks_.back()->origins.back() = Chunk::Origin::Held;
}

void FrameStore::dropOldestChunk() {
    const Chunk& oldest = *chunks_.front();
    frames_.erase(frames_.begin(), frames_.begin() + static_cast<std::ptrdiff_t>(oldest.frames));
    if (chunks_.size() > 1) {
        closedBytes_ -= oldest.bytes();
    } else {
        departed_.clear();
        departedBytes_ = 0;
    }
    chunks_.pop_front();
}

std::size_t FrameStore::bytes() const {
    return chunks_.empty() ? 0 : closedBytes_ + chunks_.back()->bytes() + departedBytes_;
}

std::size_t FrameStore::countUntil(double t) const {
    return std::ranges::upper_bound(frames_, t, {}, &StoredFrame::t) - frames_.begin();
}

std::optional<Moment> FrameStore::at(double t) const {
    // Carrying a time to another clock and back rounds it.
    constexpr double rounding = 1e-6;
    const std::size_t count = countUntil(t + rounding);
    if (count == 0) {
        return std::nullopt;
    }
    const StoredFrame& before = frames_[count - 1];
    if (t - before.t <= rounding) {
        return Moment{before, before};
    }
    if (count == frames_.size() || frames_[count].afterBreak) {
        return std::nullopt;
    }
    const StoredFrame& after = frames_[count];
    return Moment{before, after, (t - before.t) / (after.t - before.t)};
}

} // namespace seedscope
