#include "netdebug/trace/frame_store.h"

namespace seedscope {
namespace {

constexpr std::size_t pageRows = std::size_t{1} << 17U;
constexpr std::size_t pageFrames = 4096;
constexpr std::size_t mostDepartedBytes = std::size_t{16} << 20U;

std::size_t sizeOnceStored(const protocol::Frame& frame, const StoredFrame& previous) {
    if (!frame.partial) {
        return frame.entities.size();
    }
    const auto isNew = [&](const protocol::Entity& sent) { return !previous.find(sent.id.key); };
    return previous.size + std::ranges::count_if(frame.entities, isNew);
}

void addHeldRow(Chunk& chunk, const StoredFrame& frame, std::size_t row, std::uint32_t traitIndex) {
    chunk.addRow(frame.key(row), Vec3(frame.position(row)), frame.velocity(row),
                 frame.rotation(row), Chunk::Origin::Held, traitIndex);
}

/// The same entities in a chunk of their own, which does not keep the other frames in memory.
StoredFrame setApart(StoredFrame frame) {
    auto chunk = std::make_shared<Chunk>();
    chunk->reserve(frame.size);
    for (std::size_t row = 0; row < frame.size; ++row) {
        addHeldRow(*chunk, frame, row, chunk->addTraits(frame.traits(row)));
    }
    frame.chunk = std::move(chunk);
    frame.first = 0;
    return frame;
}

} // namespace

Result<void> FrameStore::append(double t, const protocol::Frame& frame, PassageId passage) {
    if (newest_.chunk && t < newest_.t) {
        return badInput("time ran backwards, from {} to {}. Take 't' from a monotonic clock",
                        newest_.t, t);
    }
    const std::size_t size = sizeOnceStored(frame, newest_);
    if (size > mostEntities) {
        return badInput("{} entities in one space; the limit is {}", size, mostEntities);
    }
    if (!open_ || needsPage(passage)) {
        // The last page's size is the best guess, and growing a column copies it.
        const std::size_t rows = pages_.empty() ? 0 : pages_.back().rows;
        closePage();
        // Only between passages, since a passage that is read back forgets nobody.
        if (departedBytes_ > mostDepartedBytes &&
            (pages_.empty() || pages_.back().passage != passage)) {
            departed_.clear();
            departedBytes_ = 0;
        }
        addPage(passage);
        open_ = std::make_shared<Chunk>();
        open_->reserve(rows + rows / 16);
        pages_.back().kept = open_;
    }
    addRows(frame);
    open_->endFrame(frame.tick);
    newest_ = {t,   frame.tick, std::exchange(broken_, false), open_, open_->frames.back().first,
               size};
    index({t, size, newest_.afterBreak, frame.hasDepth});
    return {};
}

void FrameStore::recall(const FrameOutline& frame, PassageId passage) {
    if (needsPage(passage)) {
        addPage(passage);
    }
    index(frame);
}

bool FrameStore::needsPage(PassageId passage) const {
    return pages_.empty() || pages_.back().passage != passage || pages_.back().rows >= pageRows ||
           pages_.back().count >= pageFrames;
}

void FrameStore::addPage(PassageId passage) {
    const bool continues = !pages_.empty() && pages_.back().passage == passage;
    pages_.push_back({++home_.pager->lastKey, passage, dropped_ + size(),
                      continues ? pages_.back().skip + pages_.back().count : 0});
}

void FrameStore::index(const FrameOutline& frame) {
    times_.push_back(frame.t);
    breaks_.push_back(frame.afterBreak);
    ++pages_.back().count;
    pages_.back().rows += frame.size;
    hasDepth_ = hasDepth_ || frame.hasDepth;
}

void FrameStore::closePage() {
    if (!open_) {
        return;
    }
    Page& page = pages_.back();
    if (home_.pager->shelf) {
        home_.pager->cache.put(page.key, std::move(page.kept), open_->bytes());
        page.kept = nullptr;
    } else {
        keptBytes_ += open_->bytes();
    }
    newest_ = setApart(newest_);
    open_ = nullptr;
}

void FrameStore::addRows(const protocol::Frame& frame) {
    Chunk& chunk = *open_;
    std::size_t old = 0;
    const auto passOverOld = [&] {
        if (frame.partial) {
            addHeldRow(chunk, newest_, old, carryTraits(old));
        } else {
            departed_[newest_.key(old)] = newest_.traits(old);
            departedBytes_ += newest_.traits(old)->bytes();
        }
        ++old;
    };
    for (const protocol::Entity& entity : frame.entities) {
        while (old < newest_.size && newest_.key(old) < entity.id.key) {
            passOverOld();
        }
        const bool known = old < newest_.size && newest_.key(old) == entity.id.key;
        std::uint32_t traitIndex = known ? carryTraits(old++) : traitsOfNewcomer(entity.id);
        if (entity.changes) {
            TraitsPointer traits = changed(chunk.traits[traitIndex], *entity.changes);
            if (traits != chunk.traits[traitIndex]) {
                traitIndex = chunk.addTraits(std::move(traits));
            }
        }
        chunk.addRow(entity.id.key, entity.position, entity.velocity, entity.rotation,
                     entity.teleport ? Chunk::Origin::Teleported : Chunk::Origin::Sent, traitIndex);
    }
    while (old < newest_.size) {
        passOverOld();
    }
}

std::uint32_t FrameStore::carryTraits(std::size_t row) {
    return newest_.chunk == open_ ? open_->traitIndices[newest_.first + row]
                                  : open_->addTraits(newest_.traits(row));
}

std::uint32_t FrameStore::traitsOfNewcomer(const protocol::Id& id) {
    auto returning = departed_.extract(id.key);
    if (!returning) {
        return open_->addTraits(std::make_shared<const Traits>(Traits{id}));
    }
    departedBytes_ -= returning.mapped()->bytes();
    return open_->addTraits(std::move(returning.mapped()));
}

TimeSpan FrameStore::drop(PassageId through) {
    TimeSpan gone;
    if (!pages_.empty() && pages_.back().passage <= through) {
        closePage();
    }
    for (; !pages_.empty() && pages_.front().passage <= through; pages_.pop_front()) {
        const Page& page = pages_.front();
        const auto count = static_cast<std::ptrdiff_t>(page.count);
        gone.include({times_.front(), times_[page.count - 1]});
        times_.erase(times_.begin(), times_.begin() + count);
        breaks_.erase(breaks_.begin(), breaks_.begin() + count);
        dropped_ += page.count;
        keptBytes_ -= page.kept ? page.kept->bytes() : 0;
        home_.pager->cache.erase(page.key);
    }
    return gone;
}

void FrameStore::forgetEntities() {
    closePage();
    newest_ = {};
    departed_.clear();
    departedBytes_ = 0;
}

std::size_t FrameStore::bytes() const {
    return size() * (sizeof(double) + sizeof(bool)) + keptBytes_ + departedBytes_ +
           (newest_.chunk ? newest_.chunk->bytes() : 0);
}

std::shared_ptr<const Chunk> FrameStore::chunkOf(const Page& page) const {
    Pager& pager = *home_.pager;
    if (page.kept) {
        return page.kept;
    }
    if (auto cached = pager.cache.find<Chunk>(page.key)) {
        return cached;
    }
    Result<Chunk> read = pager.shelf->frames(page.passage, home_.space, page.skip, page.count);
    if (!read) {
        pager.note(read.error());
    }
    // An empty chunk is kept too, so that a damaged one is not read again for each frame.
    auto chunk = std::make_shared<const Chunk>(read ? std::move(*read) : Chunk{});
    pager.cache.put(page.key, chunk, chunk->bytes());
    return chunk;
}

StoredFrame FrameStore::frame(std::size_t index) const {
    const std::size_t number = dropped_ + index;
    const Page& page = *std::prev(std::ranges::upper_bound(pages_, number, {}, &Page::first));
    std::shared_ptr<const Chunk> chunk = chunkOf(page);
    if (number - page.first >= chunk->frames.size()) {
        return {.t = times_[index], .afterBreak = true};
    }
    const Chunk::Frame rows = chunk->frames[number - page.first];
    return {times_[index], rows.tick, breaks_[index], std::move(chunk), rows.first, rows.size};
}

std::size_t FrameStore::countUntil(double t) const {
    return std::ranges::upper_bound(times_, t) - times_.begin();
}

std::vector<Pause> FrameStore::pauses(double seconds, double from) const {
    std::vector<Pause> found;
    for (std::size_t index = std::max<std::size_t>(countUntil(from), 1); index < size(); ++index) {
        if (breaks_[index] || times_[index] - times_[index - 1] >= seconds) {
            found.push_back({times_[index - 1], times_[index], breaks_[index]});
        }
    }
    return found;
}

std::optional<Moment> FrameStore::at(double t) const {
    // Carrying a time to another clock and back rounds it.
    constexpr double rounding = 1e-6;
    const std::size_t count = countUntil(t + rounding);
    if (count == 0) {
        return std::nullopt;
    }
    const bool onFrame = t - times_[count - 1] <= rounding;
    if (!onFrame && (count == size() || breaks_[count])) {
        return std::nullopt;
    }
    Moment moment{frame(count - 1), frame(onFrame ? count - 1 : count)};
    if (!moment.before.chunk || !moment.after.chunk) {
        return std::nullopt;
    }
    moment.share = onFrame ? 0 : (t - moment.before.t) / (moment.after.t - moment.before.t);
    return moment;
}

} // namespace seedscope
