#include "netdebug/capture/recording.h"

namespace seedscope::capture {

using namespace std::chrono_literals;

namespace {

constexpr auto commitEvery = 500ms;
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Past this many, the trace's thread waits for the packing.
constexpr std::size_t mostSealed = 8;
constexpr std::size_t commitAtBytes = 8 * mebibyte;
/// While commits fail.
constexpr std::size_t mostUnsavedBytes = 64 * mebibyte;

/// A `hello` alone would be a poor swap for an old file.
bool hasContent(const Passage& passage) {
    return !passage.spaces.empty();
}

} // namespace

Recording::Recording(const RecorderOptions& options) : options_(options), writer_(options.file) {
    std::error_code ignored;
    status_ = {.bytes = writer_.commit(options.budget).bytes, .budget = options.budget};
    if (options.file.empty() || (!options.allOrNothing && !exists(options.file, ignored))) {
        writer_.publish();
        status_.inPlace = true;
    }
    thread_ = std::thread(&Recording::run, this);
}

void Recording::introduce(const Peer& peer, std::optional<PeerId> predecessor) {
    const Lock lock(mutex_);
    if (!status_.stopped) {
        newPeers_.push_back({peer.id, peer.label, peer.seat, predecessor});
    }
}

/// Short passages make seeking quick and the budget fine, and keep down the work of packing an open
/// one again at each commit. Long ones repeat less.
bool Recording::isFull(const Sheet& sheet) const {
    const Passage& passage = sheet.builder.passage();
    const std::size_t bytes = sheet.builder.bytes();
    const std::uint64_t share = status_.budget / 4 / open_.size();
    if (passage.members.size() >= mebibyte ||
        bytes >= std::min<std::uint64_t>(48 * mebibyte, share) ||
        passage.events.size() + passage.notes.size() >= 16 * mebibyte ||
        passage.entries.size() >= mebibyte / 2) {
        return true;
    }
    const std::size_t usual = std::clamp(16 * mebibyte / open_.size(), mebibyte / 4, 4 * mebibyte);
    return sheet.builder.outweighsItsStart() &&
           (bytes >= usual || passage.events.size() >= usual / 2 ||
            sheet.packedBytes >= mebibyte / 4);
}

PassageId Recording::passageFor(PeerId peer) {
    Lock lock(mutex_);
    std::size_t rows = 0;
    if (const auto sheet = open_.find(peer); sheet != open_.end()) {
        if (!isFull(*sheet->second)) {
            return sheet->second->id;
        }
        rows = sheet->second->builder.passage().members.size();
        seal(peer, lock);
    }
    open_[peer] = std::make_shared<Sheet>(Sheet{++lastId_, peer, PassageBuilder(rows + rows / 16)});
    return lastId_;
}

void Recording::seal(PeerId peer, Lock& lock) {
    auto sheet = open_.extract(peer);
    if (sheet && !status_.stopped) {
        sealed_.push_back(std::move(sheet.mapped()));
        changed_.notify_all();
        changed_.wait(lock, [this] { return sealed_.size() <= mostSealed || status_.stopped; });
    }
}

void Recording::leave(PeerId peer) {
    Lock lock(mutex_);
    seal(peer, lock);
}

template <class... Items>
void Recording::add(PeerId peer, const Items&... items) {
    const Lock lock(mutex_);
    open_.at(peer)->builder.add(items...);
}

void Recording::keep(PeerId peer, const protocol::Line& line) {
    add(peer, line);
}

void Recording::keep(PeerId peer, const protocol::Line& line, const StoredFrame& before,
                     const StoredFrame& after) {
    add(peer, line, before, after);
}

void Recording::keep(PeerId peer, const Problem& problem) {
    add(peer, problem);
}

void Recording::keep(PeerId peer, const ClockReading& reading) {
    add(peer, reading);
}

std::vector<Scribe::Drop> Recording::takeDrops() {
    const Lock lock(mutex_);
    return std::exchange(drops_, {});
}

std::shared_ptr<const Passage> Recording::unwritten(PassageId id) {
    const Lock lock(mutex_);
    std::shared_ptr<Sheet> found;
    for (const auto& [peer, sheet] : open_) {
        found = sheet->id == id ? sheet : found;
    }
    for (const std::shared_ptr<Sheet>& sheet : sealed_) {
        found = sheet->id == id ? sheet : found;
    }
    return found ? std::shared_ptr<const Passage>(found, &found->builder.passage()) : nullptr;
}

RecorderStatus Recording::status() {
    const Lock lock(mutex_);
    return status_;
}

void Recording::setBudget(std::uint64_t bytes) {
    const Lock lock(mutex_);
    status_.budget = bytes;
    unsaved_ = true;
}

void Recording::flush() {
    Lock lock(mutex_);
    const std::uint64_t ticket = ++flushesAsked_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return flushesDone_ >= ticket || status_.stopped; });
}

void Recording::stop(bool complete) {
    if (!thread_.joinable()) {
        return;
    }
    {
        Lock lock(mutex_);
        while (!open_.empty()) {
            seal(open_.begin()->first, lock);
        }
        stopping_ = true;
        complete_ = complete;
        changed_.notify_all();
    }
    thread_.join();
}

void Recording::run() {
    Lock lock(mutex_);
    auto due = std::chrono::steady_clock::now() + commitEvery;
    while (!status_.stopped) {
        changed_.wait_until(lock, due, [this] {
            return !sealed_.empty() || stopping_ || flushesAsked_ > flushesDone_;
        });
        const bool last = stopping_;
        const std::uint64_t asked = flushesAsked_;
        packSealed(lock);
        const auto now = std::chrono::steady_clock::now();
        const bool piledUp = status_.trouble.empty() && writer_.unsavedBytes() >= commitAtBytes;
        if (last || now >= due || asked > flushesDone_ || piledUp) {
            due = now + commitEvery;
            if (!options_.allOrNothing || asked > flushesDone_) {
                packOpen(lock);
            }
            commit(lock, last);
            flushesDone_ = asked;
        }
        status_.stopped = status_.stopped || last ||
                          (!status_.trouble.empty() && writer_.unsavedBytes() > mostUnsavedBytes);
        changed_.notify_all();
    }
    sealed_.clear();
}

template <class Work>
bool Recording::unlocked(Lock& lock, Work work) {
    lock.unlock();
    const Result<void> outcome = attempt("write", options_.file, work);
    lock.lock();
    if (!outcome) {
        status_.trouble = outcome.error().message;
    }
    return outcome.has_value();
}

void Recording::packSealed(Lock& lock) {
    // No more than are there now, so that a flood does not put off the commit.
    for (std::size_t left = sealed_.size(); left > 0 && !status_.stopped; --left) {
        const std::shared_ptr<Sheet> sheet = sealed_.front();
        status_.stopped = !unlocked(
            lock, [&] { writer_.add(sheet->builder.passage(), sheet->id, sheet->peer, true); });
        savesContent_ = savesContent_ || hasContent(sheet->builder.passage());
        sealed_.pop_front();
        unsaved_ = true;
        changed_.notify_all();
    }
}

void Recording::packOpen(Lock& lock) {
    for (const auto& [peer, sheet] : std::map(open_)) {
        const std::size_t entries = sheet->builder.passage().entries.size();
        if (entries == sheet->packedEntries || status_.stopped) {
            continue;
        }
        // The file never holds a passage without the one before it.
        while (!status_.stopped && std::ranges::count(sealed_, peer, &Sheet::peer) > 0) {
            packSealed(lock);
        }
        if (!open_.contains(peer) || open_.at(peer) != sheet) {
            continue;
        }
        const Passage copy = sheet->builder.passage();
        std::size_t bytes = 0;
        status_.stopped |= !unlocked(lock, [&, &sheet = sheet] {
            bytes = writer_.add(copy, sheet->id, sheet->peer, false);
        });
        sheet->packedEntries = copy.entries.size();
        sheet->packedBytes = bytes;
        savesContent_ = savesContent_ || hasContent(copy);
        unsaved_ = true;
    }
}

void Recording::commit(Lock& lock, bool last) {
    const bool ready = options_.allOrNothing ? last && complete_ : savesContent_;
    const bool publish = ready && !status_.inPlace;
    if ((!std::exchange(unsaved_, false) && !publish) || status_.stopped) {
        return;
    }
    for (PeerRecord& peer : std::exchange(newPeers_, {})) {
        writer_.add(std::move(peer));
    }
    Writer::Committed done{status_.bytes};
    const bool saved = unlocked(lock, [&, budget = status_.budget] {
        done = writer_.commit(budget);
        if (publish) {
            writer_.publish();
        }
    });
    drops_.insert(drops_.end(), done.drops.begin(), done.drops.end());
    status_.bytes = done.bytes;
    status_.hasDropped = status_.hasDropped || !done.drops.empty();
    if (!saved) {
        unsaved_ = true;
        return;
    }
    status_.inPlace = status_.inPlace || publish;
    status_.trouble =
        done.tooSmall ? "the budget is too small even for the newest lines. Raise it" : "";
}

} // namespace seedscope::capture
