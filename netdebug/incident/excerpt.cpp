#include "netdebug/incident/excerpt.h"

#include "netdebug/capture/passage_reader.h"
#include "netdebug/capture/replay.h"
#include "netdebug/protocol/entity_sorter.h"

#include <ranges>
#include <unordered_set>

namespace seedscope::capture {

using namespace protocol;
using Kind = Passage::Kind;

namespace {

/// A frame that is further than this from the span has nothing to do with it.
constexpr double longestSilence = 60;
/// A mark stays on the canvas for this long.
constexpr double markSeconds = 5;

bool holds(const TimeSpan& span, double t) {
    return span.from <= t && t <= span.to;
}

bool meet(const TimeSpan& one, const TimeSpan& other) {
    return one.from <= other.to && other.from <= one.to;
}

/// Of rising times, those in the span and the nearest on each side of it.
TimeSpan around(const std::vector<double>& times, const TimeSpan& span) {
    if (!meet({times.front(), times.back()}, span)) {
        return {};
    }
    const auto after = std::ranges::upper_bound(times, span.from);
    const auto last = std::ranges::lower_bound(times, span.to);
    return {after == times.begin() ? times.front() : *std::prev(after),
            last == times.end() ? times.back() : *last};
}

class Excerpt {
public:
    Excerpt(CaptureFile& file, PeerId peer, TimeSpan span, Redactor& redactor, Scribe& scribe)
        : file_(file), peer_(peer), gists_(file.gists(peer)), span_(span), redactor_(redactor),
          scribe_(scribe) {}

    void copy() {
        findFrames();
        open();
        for (const auto& gist : gists_) {
            const bool wanted = meet(gist->span, {span_.from - markSeconds, span_.to});
            // One that has gone meanwhile was the oldest, so the excerpt only begins later.
            if (const auto passage =
                    wanted ? file_.read(gist->id, {.events = true, .rows = true}) : std::nullopt) {
                add(*passage, *gist);
            }
        }
    }

private:
    /// The frames of a space are played from the start of a passage, and kept from some point on.
    struct Reel {
        explicit Reel(const Home& home) : frames(home) {}

        FrameStore frames;
        EntitySorter sorter;
        std::unordered_set<EntityKey> known;
        bool begun = false;
    };

    /// What is worked out once for each entity of a passage.
    struct Part {
        std::optional<Id> id;
        std::shared_ptr<const TraitChanges> extras;
    };

    void findFrames() {
        std::map<std::string, std::vector<double>> times;
        for (const auto& gist : gists_) {
            const TimeSpan near{span_.from - longestSilence, span_.to + longestSilence};
            const auto passage = meet(gist->span, near) ? file_.read(gist->id, {}) : std::nullopt;
            if (!passage) {
                continue;
            }
            forEachItem(*passage, [&](const Item& item) {
                if (item.head != nullptr && item.isLine() && holds(near, item.head->outline.t)) {
                    times[passage->spaces[item.space].name].push_back(item.head->outline.t);
                }
            });
        }
        const TimeSpan wanted = span_;
        for (const auto& [space, each] : times) {
            span_.include(frameSpans_[space] = around(each, wanted));
        }
    }

    /// The passages that have the last word on some topic before the span, and the last greetings.
    [[nodiscard]] std::set<PassageId> passagesThatHold() const {
        std::map<std::pair<std::string_view, Topic>, PassageId> last;
        std::set<PassageId> found;
        std::optional<PassageId> greeting;
        for (const auto& gist : gists_) {
            greeting = gist->hasHello ? gist->id : greeting;
            for (const Passage::Space& space : gist->spaces) {
                for (const auto& [topic, t] : space.events.firstTimes) {
                    if (t < span_.from) {
                        last[{space.name, topic}] = gist->id;
                    }
                }
            }
        }
        std::ranges::copy(std::views::values(last), std::inserter(found, found.end()));
        if (greeting) {
            found.insert(*greeting);
        }
        return found;
    }

    void open() {
        struct Said {
            std::pair<double, std::int64_t> when;
            std::string line;
        };
        std::string hello;
        std::map<std::pair<std::string, Topic>, std::shared_ptr<Said>> latest;
        std::int64_t count = 0;
        const auto consider = [&](std::string_view line, bool isOlder) {
            const Message message = messageOf(parser_, line);
            const auto* timed = std::get_if<Timed>(&message);
            if (std::holds_alternative<Hello>(message) && (!isOlder || hello.empty())) {
                hello = line;
            } else if (timed != nullptr && timed->t < span_.from) {
                ++count;
                const auto said = std::make_shared<Said>(
                    Said{{timed->t, isOlder ? -count : count}, std::string(line)});
                for (const Topic& topic : topicsOf(*timed)) {
                    auto& held = latest[{timed->space, topic}];
                    held = held && held->when > said->when ? held : said;
                }
            }
        };
        for (const PassageId id : passagesThatHold()) {
            if (const auto passage = file_.read(id, {.events = true})) {
                forEachItem(*passage, [&](const Item& item) {
                    if (item.kind >= Kind::Note && item.kind <= Kind::Event) {
                        consider(item.line(), false);
                    }
                });
            }
        }
        // Last, since a passage that the budget drops meanwhile leaves its lines here.
        for (const std::string& line : file_.held(peer_)) {
            consider(line, true);
        }
        keep(hello);
        std::map<std::pair<double, std::int64_t>, std::string_view> lines;
        for (const auto& said : std::views::values(latest)) {
            lines[said->when] = said->line;
        }
        for (const std::string_view line : std::views::values(lines)) {
            keep(line);
        }
    }

    void keep(std::string_view said) {
        std::string text = redactor_.line(said);
        const Line line{0, text.size(), messageOf(parser_, text), std::move(text)};
        scribe_.passageFor(peer_);
        scribe_.keep(peer_, line);
    }

    void add(const Passage& passage, const Gist& gist) {
        RowReader rows(passage);
        std::vector<Part> parts(passage.cast.size());
        double now = gist.span.from; // For lines that have no time.
        forEachItem(passage, [&](const Item& item) {
            if (item.head != nullptr) {
                now = item.head->outline.t;
                addFrame(passage, item, rows, parts, gist.id);
            } else if (item.problem != nullptr && holds(span_, now)) {
                // Its cause quotes a line that could not be read, and so cannot be searched.
                scribe_.passageFor(peer_);
                scribe_.keep(peer_, Problem{item.problem->line, "the recording skipped it"});
            } else if ((item.inNotes() || item.inEvents()) && isWanted(item.line(), now)) {
                keep(item.line());
            }
        });
        for (Reel& reel : std::views::values(reels_)) {
            reel.frames.drop(gist.id);
        }
    }

    bool isWanted(std::string_view line, double now) {
        const Message message = messageOf(parser_, line);
        if (const auto* timed = std::get_if<Timed>(&message)) {
            const double early = std::holds_alternative<Mark>(timed->body) ? markSeconds : 0;
            return holds({span_.from - early, span_.to}, timed->t);
        }
        return holds(span_, now) && (hasFrames_ || !std::holds_alternative<Hello>(message));
    }

    void addFrame(const Passage& passage, const Item& item, RowReader& rows,
                  std::vector<Part>& parts, PassageId id) {
        const Passage::Head& head = *item.head;
        const std::string& space = passage.spaces[item.space].name;
        const TimeSpan& wanted = frameSpans_[space];
        Reel& reel = reels_.try_emplace(space, Home{pager_}).first->second;
        if (head.outline.t > wanted.to) {
            for (std::size_t left = head.rows; left > 0; --left) {
                rows.next();
            }
            return;
        }
        Frame frame{.tick = head.tick, .partial = head.partial, .hasDepth = head.outline.hasDepth};
        frame.entities.reserve(head.rows);
        for (std::size_t left = head.rows; left > 0; --left) {
            const Row row = rows.next();
            frame.entities.push_back(
                entityOf(row, passage.cast[row.member], parts[row.member], reel));
        }
        if (item.kind == Kind::Opening && reel.begun) {
            return;
        }
        if (item.kind == Kind::UnusualFrame) {
            frame.unusualHead = redactor_.members(item.event);
        }
        reel.begun = true;
        const StoredFrame before = reel.frames.newest();
        require(reel.sorter.sort(frame) && reel.frames.append(head.outline.t, frame, id));
        if (item.isLine() && head.outline.t >= wanted.from) {
            StoredFrame after = reel.frames.newest();
            after.afterBreak = head.outline.afterBreak;
            constexpr std::size_t usualRowBytes = 32;
            const Line line{0, usualRowBytes * (head.rows + 1),
                            Timed{after.t, redactor_.name(space), std::move(frame)}};
            scribe_.passageFor(peer_);
            scribe_.keep(peer_, line, before, after);
            hasFrames_ = true;
        }
    }

    Entity entityOf(const Row& row, const Passage::Member& member, Part& part, Reel& reel) {
        const bool isFirst = !part.id;
        if (isFirst) {
            part.id =
                member.id.word.empty() ? member.id : Id::spelt(redactor_.name(member.id.word));
        }
        if (row.has(Passage::NewExtras)) {
            part.extras = changesOf(row.extras);
        }
        Entity entity{
            .id = *part.id,
            .position = row.position,
            .velocity = row.has(Passage::Velocity) ? std::optional(row.velocity) : std::nullopt,
            .rotation = row.has(Passage::Rotation) ? std::optional(row.rotation) : std::nullopt,
            .spelling = {row.has(Passage::QuotedId), row.has(Passage::DeepPosition),
                         row.has(Passage::DeepVelocity)},
            .changes = row.extras.empty() ? nullptr : part.extras};
        if (isFirst && reel.known.insert(part.id->key).second && !member.inherited.empty()) {
            entity.changes = changesOf(member.inherited + (row.extras.empty() ? "" : ",") +
                                       std::string(row.extras));
        }
        entity.teleport = entity.changes && entity.changes->teleport;
        return entity;
    }

    /// Most entities share their members with others of their kind.
    std::shared_ptr<const TraitChanges> changesOf(std::string_view members) {
        constexpr std::size_t mostKept = 4096;
        if (changes_.size() >= mostKept) {
            changes_.clear();
        }
        auto& changes = changes_[std::string(members)];
        if (!changes) {
            Result<TraitChanges> read = parser_.parseTraits(redactor_.members(members));
            require(read.has_value());
            changes = std::make_shared<const TraitChanges>(std::move(*read));
        }
        return changes;
    }

    CaptureFile& file_;
    PeerId peer_;
    std::vector<std::shared_ptr<const Gist>> gists_;
    TimeSpan span_;
    Redactor& redactor_;
    Scribe& scribe_;

    Parser parser_;
    std::shared_ptr<Pager> pager_ = std::make_shared<Pager>(Pager{PageCache(0)});
    std::map<std::string, TimeSpan> frameSpans_;
    std::map<std::string, Reel> reels_;
    std::unordered_map<std::string, std::shared_ptr<const TraitChanges>> changes_;
    bool hasFrames_ = false;
};

} // namespace

void copyExcerpt(CaptureFile& file, PeerId peer, TimeSpan span, Redactor& redactor,
                 Scribe& scribe) {
    Excerpt(file, peer, span, redactor, scribe).copy();
}

} // namespace seedscope::capture
