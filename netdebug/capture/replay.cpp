#include "netdebug/capture/replay.h"

#include "netdebug/capture/passage_reader.h"
#include "netdebug/trace/frame_store.h"

#include <numeric>

namespace seedscope::capture {

using namespace protocol;
using Kind = Passage::Kind;

namespace {

std::size_t placeOf(const Passage& passage, const std::string& space) {
    return std::ranges::find(passage.spaces, space, &Passage::Space::name) - passage.spaces.begin();
}

/// The entities of one space as its frames go by. A frame that is only passed over costs what was
/// sent in it, however many entities it holds.
class Stage {
public:
    explicit Stage(const Passage& passage)
        : passage_(passage), actors_(passage.cast.size()), rankOf_(actors_.size()),
          present_(actors_.size() / 64 + 1) {
        std::vector<std::pair<EntityKey, std::uint32_t>> order;
        order.reserve(passage.cast.size());
        for (const Passage::Member& member : passage.cast) {
            order.emplace_back(member.id.key, order.size());
        }
        std::ranges::sort(order);
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            rankOf_[order[rank].second] = rank;
            actors_[rank].key = order[rank].first;
        }
    }

    void play(const Passage::Head& head, RowReader& rows) {
        if (!head.partial) {
            std::ranges::fill(present_, 0);
        }
        ++frame_;
        for (std::size_t left = head.rows; left > 0; --left) {
            const Row row = rows.next();
            const std::uint32_t rank = rankOf_[row.member];
            present_[rank / 64] |= std::uint64_t{1} << (rank % 64);
            Actor& actor = actors_[rank];
            actor.position = row.position;
            actor.velocity = row.velocity;
            actor.rotation = row.rotation;
            actor.form = row.form;
            actor.frame = frame_;
            if (!actor.traits) {
                const Passage::Member& member = passage_.cast[row.member];
                actor.traits = std::make_shared<const Traits>(Traits{member.id});
                change(actor, member.inherited);
            }
            // The same extras as last time change nothing.
            if (row.has(Passage::NewExtras)) {
                actor.extrasTeleport = change(actor, row.extras);
            }
        }
    }

    void addTo(Chunk& chunk) {
        for (std::size_t word = 0; word < present_.size(); ++word) {
            for (std::uint64_t bits = present_[word]; bits != 0; bits &= bits - 1) {
                Actor& actor = actors_[word * 64 + std::countr_zero(bits)];
                if (!actor.traitIndex) {
                    actor.traitIndex = chunk.addTraits(actor.traits);
                }
                const bool jumps = actor.extrasTeleport &&
                                   (actor.form & (Passage::NewExtras | Passage::SameExtras)) != 0;
                chunk.addRow(actor.key, actor.position,
                             (actor.form & Passage::Velocity) != 0 ? std::optional(actor.velocity)
                                                                   : std::nullopt,
                             (actor.form & Passage::Rotation) != 0 ? std::optional(actor.rotation)
                                                                   : std::nullopt,
                             actor.frame != frame_ ? Chunk::Origin::Held
                             : jumps               ? Chunk::Origin::Teleported
                                                   : Chunk::Origin::Sent,
                             *actor.traitIndex);
            }
        }
    }

private:
    struct Actor {
        EntityKey key = 0;
        Vec3 position;
        Vec3 velocity;
        double rotation = 0;
        std::uint32_t frame = 0; ///< In which it was last sent.
        std::uint8_t form = 0;
        bool extrasTeleport = false;
        std::optional<std::uint32_t> traitIndex;
        TraitsPointer traits;
    };

    /// True if the members say that it teleports.
    bool change(Actor& actor, std::string_view members) {
        if (members.empty()) {
            return false;
        }
        const auto [changes, isNew] = parsed_.try_emplace(members);
        if (isNew) {
            Result<TraitChanges> read = parser_.parseTraits(members);
            require(read.has_value());
            changes->second = std::move(*read);
        }
        if (TraitsPointer traits = changed(actor.traits, changes->second); traits != actor.traits) {
            actor.traits = std::move(traits);
            actor.traitIndex.reset();
        }
        return changes->second.teleport;
    }

    const Passage& passage_;
    std::vector<Actor> actors_; ///< In the order of their keys.
    std::vector<std::uint32_t> rankOf_;
    std::vector<std::uint64_t> present_;
    std::uint32_t frame_ = 0;
    Parser parser_;
    std::unordered_map<std::string_view, TraitChanges> parsed_;
};

} // namespace

Message messageOf(Parser& parser, std::string_view line) {
    Result<Message> message = parser.parse(line);
    require(message.has_value());
    return std::move(*message);
}

Chunk framesOf(const Passage& passage, const std::string& space, std::size_t skip,
               std::size_t count) {
    const std::size_t wanted = placeOf(passage, space);
    std::vector<const Passage::Head*> heads;
    forEachItem(passage, [&](const Item& item) {
        if (item.head != nullptr && item.space == wanted && item.kind != Kind::Opening) {
            heads.push_back(item.head);
        }
    });
    require(count > 0 && skip + count <= heads.size());
    const auto shown = std::span(heads).subspan(skip, count);
    Chunk chunk;
    chunk.reserve(std::transform_reduce(shown.begin(), shown.end(), std::size_t{0}, std::plus{},
                                        [](const auto* head) { return head->outline.size; }));
    Stage stage(passage);
    RowReader rows(passage);
    for (const Passage::Head& head : std::span(passage.heads.data(), shown.back() + 1)) {
        if (head.space != wanted) {
            for (std::size_t left = head.rows; left > 0; --left) {
                rows.next();
            }
            continue;
        }
        stage.play(head, rows);
        if (&head >= shown.front()) {
            stage.addTo(chunk);
            chunk.endFrame(head.tick);
            require(chunk.frames.back().size == head.outline.size);
        }
    }
    return chunk;
}

Events eventsOf(const Passage& passage, const std::string& space) {
    const std::size_t wanted = placeOf(passage, space);
    Parser parser;
    Events events;
    forEachItem(passage, [&](const Item& item) {
        if (item.kind >= Kind::Landmark && item.kind <= Kind::Event && item.space == wanted) {
            Message message = messageOf(parser, item.line());
            require(std::holds_alternative<Timed>(message));
            events.push_back(std::make_shared<const Timed>(std::get<Timed>(std::move(message))));
        }
    });
    return events;
}

} // namespace seedscope::capture
