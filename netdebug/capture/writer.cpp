#include "netdebug/capture/writer.h"

#include "netdebug/capture/codec/compression.h"
#include "netdebug/capture/passage_reader.h"
#include "netdebug/capture/replay.h"

#include <unistd.h>

#include <random>
#include <thread>

namespace seedscope::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t pageBytes = 4096;
constexpr std::size_t mostPackers = 2 * 256;

constexpr const char* schema = R"(
CREATE TABLE peers (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, seat INTEGER NOT NULL, predecessor INTEGER,
    dropped_from REAL, dropped_to REAL,
    dropped_lines INTEGER NOT NULL DEFAULT 0, dropped_problems INTEGER NOT NULL DEFAULT 0);
CREATE TABLE chunks (
    id INTEGER PRIMARY KEY, peer INTEGER NOT NULL, turn INTEGER, base INTEGER,
    outline BLOB, events BLOB, starts BLOB, motion BLOB);
CREATE INDEX chunks_by_turn ON chunks (turn);
CREATE INDEX chunks_by_base ON chunks (base) WHERE base IS NOT NULL;
CREATE TABLE held (
    peer INTEGER NOT NULL, topic TEXT NOT NULL, place INTEGER NOT NULL, line BLOB NOT NULL,
    PRIMARY KEY (peer, topic));
)";

/// Pages that spill before a commit would take the file past its budget. Dropped rows are not
/// overwritten, since their pages are cut from the file or filled again at once.
constexpr const char* settings =
    "PRAGMA cache_spill = OFF; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST;";

Database create(const fs::path& file) {
    Database database(file, true);
    database.script(fmt::format("PRAGMA page_size = {}; PRAGMA auto_vacuum = FULL; {} BEGIN; "
                                "PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT;",
                                pageBytes, settings, applicationId, formatVersion, schema));
    return database;
}

/// Empty for a message that sets nothing for later.
std::string heldTopicOf(const protocol::Message& message) {
    const auto* timed = std::get_if<protocol::Timed>(&message);
    if (timed == nullptr) {
        return std::holds_alternative<protocol::Hello>(message) ? "hello" : "";
    }
    const std::vector<Topic> topics = topicsOf(*timed);
    if (topics.empty() || topics[0].kind == Topic::Kind::Counter) {
        return {};
    }
    return fmt::format("{} {} {}{}", static_cast<int>(topics[0].kind), timed->space.size(),
                       timed->space, topics[0].name);
}

} // namespace

Draft::Draft(const fs::path& target) {
    std::error_code ignored;
    // Writing through a symbolic link keeps it a link.
    target_ = fs::is_symlink(target, ignored) ? fs::weakly_canonical(target, ignored) : target;
    if (const fs::file_status old = fs::status(target_, ignored);
        exists(old) && !is_regular_file(old)) {
        throw Trouble("it is not a regular file");
    }
    path_ = target_.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
    // SQLite would go on to try reading the file, and report that it is missing.
    if (access(("." / target_.parent_path()).c_str(), W_OK) != 0) {
        throw Trouble(std::generic_category().message(errno));
    }
}

Draft::~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
    fs::remove(path_ += "-journal", ignored);
}

void Draft::publish() {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); exists(old)) {
        fs::permissions(path_, old.permissions() | fs::perms::owner_write, error);
    }
    // The journal of a crashed recording would be rolled back into the new file.
    fs::remove(fs::path(target_) += "-journal", error);
    fs::rename(path_, target_, error);
    if (error) {
        throw Trouble(error.message());
    }
}

Writer::Writer(const fs::path& target) {
    file_ = std::make_shared<CaptureFile>(
        target, create(target.empty() ? target : draft_.emplace(target).path()));
}

void Writer::publish() {
    const std::scoped_lock lock(copying_, file_->mutex_);
    if (draft_) {
        draft_->publish();
        // A journal is found by the name that its database was opened under.
        file_->database_ = Database(draft_->target(), false);
        draft_.reset();
        file_->database_.script(settings);
    }
}

void Writer::copyTo(const fs::path& target) {
    std::error_code ignored;
    if (fs::equivalent(target, file_->name(), ignored)) {
        throw Trouble("it is the recording itself. Name another file");
    }
    const std::lock_guard copying(copying_);
    Draft draft(target);
    {
        Database copy(draft.path(), true);
        std::unique_lock lock(file_->mutex_);
        file_->database_.copyTo(copy, [&lock] {
            lock.unlock();
            std::this_thread::sleep_for(std::chrono::microseconds(200));
            lock.lock();
        });
    }
    draft.publish();
}

std::size_t Writer::add(const Passage& passage, PassageId id, PeerId peer, bool sealed) {
    Packed packed = packers_[peer].pack(passage, id, peer, sealed);
    const std::size_t bytes = packed.bytes();
    if (packers_.size() > mostPackers) {
        packers_.erase(packers_.begin());
    }
    if (sealed) {
        newlySealed_.push_back(id);
    }
    const std::lock_guard lock(file_->mutex_);
    file_->unsaved_[id] = std::move(packed);
    file_->remember(peer, id, passage);
    return bytes;
}

std::size_t Writer::unsavedBytes() {
    std::size_t bytes = 0;
    for (const auto& each : file_->unsaved_) { // Only this thread changes them.
        bytes += each.second.bytes();
    }
    return bytes;
}

Writer::Committed Writer::commit(std::uint64_t budget) {
    const std::lock_guard lock(file_->mutex_);
    Database& database = file_->database_;
    Committed done;
    try {
        database.run("BEGIN IMMEDIATE");
        save();
        removeUnusedBases();
        while ((done.bytes = bytesInUse()) > budget && (dropOldest(done) || giveUpMore(done))) {
            removeUnusedBases();
        }
        database.run("COMMIT");
    } catch (const Trouble&) {
        database.rollBack();
        throw;
    }
    for (const Scribe::Drop& drop : done.drops) {
        file_->gists_[drop.peer].erase(drop.through);
    }
    file_->unsaved_.clear();
    newPeers_.clear();
    newlySealed_.clear();
    done.bytes = bytesInUse();
    return done;
}

std::uint64_t Writer::bytesInUse() {
    Database& database = file_->database_;
    return (database.whole("PRAGMA page_count") - database.whole("PRAGMA freelist_count")) *
           pageBytes;
}

void Writer::save() {
    Database& database = file_->database_;
    for (const PeerRecord& peer : newPeers_) {
        database.run("INSERT INTO peers (id, label, seat, predecessor) VALUES (?, ?, ?, ?)",
                     peer.id, std::string_view(peer.label), peer.seat, peer.predecessor);
    }
    const auto insert = [&](const Packed& chunk, std::optional<std::int64_t> turn) {
        database.run("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?)",
                     chunk.id, chunk.peer, turn, chunk.base, Blob{chunk.parts[OutlinePart]},
                     Blob{chunk.parts[EventsPart]}, Blob{chunk.parts[StartsPart]},
                     Blob{chunk.parts[MotionPart]});
    };
    for (const PassageId id : newlySealed_) {
        insert(file_->unsaved_.at(id), ++turn_);
    }
    for (const auto& [id, chunk] : file_->unsaved_) {
        if (!chunk.sealed) {
            insert(chunk, std::nullopt);
        }
    }
}

bool Writer::dropOldest(Committed& done) {
    Database& database = file_->database_;
    Scribe::Drop drop;
    if (Query oldest = database.query("SELECT peer, id FROM chunks WHERE turn > 0 ORDER BY turn");
        oldest.next()) {
        drop = {static_cast<PeerId>(oldest.whole(0)), oldest.whole(1)};
    } else {
        return false;
    }
    const Passage passage = file_->readWhole(drop.through, {.events = true});
    hold(drop.peer, drop.through, passage);
    TimeSpan span;
    forEachItem(passage, [&span](const Item& item) {
        if (item.head != nullptr && item.isLine()) {
            span.include(item.head->outline.t);
        }
    });
    if (!span.empty()) {
        database.run("UPDATE peers SET dropped_from = min(ifnull(dropped_from, ?1), ?1), "
                     "dropped_to = max(ifnull(dropped_to, ?2), ?2) WHERE id = ?3",
                     span.from, span.to, drop.peer);
    }
    database.run("UPDATE peers SET dropped_lines = dropped_lines + ?, dropped_problems = "
                 "dropped_problems + ? WHERE id = ?",
                 std::ranges::count_if(passage.entries, &Passage::Entry::isLine),
                 std::ssize(passage.problems), drop.peer);
    database.run("UPDATE chunks SET turn = 0 WHERE id = ?", drop.through);
    done.drops.push_back(drop);
    return true;
}

void Writer::hold(PeerId peer, PassageId id, const Passage& passage) {
    using Kind = Passage::Kind;
    constexpr int level = 6;
    constexpr unsigned placeBits = 24;
    protocol::Parser parser;
    std::map<std::string, std::pair<std::int64_t, std::string_view>> latest;
    std::int64_t place = id << placeBits;
    forEachItem(passage, [&](const Item& item) {
        if (item.kind >= Kind::Note && item.kind <= Kind::Event) {
            latest[heldTopicOf(messageOf(parser, item.line()))] = {++place, item.line()};
        }
    });
    latest.erase("");
    for (const auto& [topic, line] : latest) {
        const std::string packed = compress({std::string(line.second)}, level);
        file_->database_.run("INSERT OR REPLACE INTO held VALUES (?, ?, ?, ?)", peer,
                             std::string_view(topic), line.first, Blob{packed});
    }
}

void Writer::removeUnusedBases() {
    Database& database = file_->database_;
    std::vector<PassageId> unused;
    for (Query row =
             database.query("SELECT id, peer FROM chunks AS dropped WHERE turn = 0 AND NOT EXISTS "
                            "(SELECT 1 FROM chunks WHERE base = dropped.id AND turn IS NOT 0)");
         row.next();) {
        const auto packer = packers_.find(static_cast<PeerId>(row.whole(1)));
        if (packer != packers_.end() && packer->second.base() == row.whole(0)) {
            packers_.erase(packer);
        }
        unused.push_back(row.whole(0));
    }
    for (const PassageId id : unused) {
        database.run("DELETE FROM chunks WHERE id = ?", id);
    }
}

bool Writer::giveUpMore(Committed& done) {
    done.tooSmall = true;
    Database& database = file_->database_;
    return database.run(
               "DELETE FROM held WHERE rowid = (SELECT rowid FROM held WHERE topic != 'hello' "
               "ORDER BY length(line) DESC LIMIT 1)") > 0 ||
           database.run("DELETE FROM chunks WHERE id = (SELECT id FROM chunks WHERE turn IS NULL "
                        "ORDER BY length(events) + length(starts) + length(motion) DESC LIMIT 1)") >
               0;
}

} // namespace seedscope::capture
