#include "netdebug/capture/passage_builder.h"

#include "netdebug/capture/spelling.h"

namespace seedscope::capture {

using namespace protocol;
using Kind = Passage::Kind;

namespace {

void addLine(std::string& lines, std::string_view line) {
    lines.append(line).push_back('\n');
}

bool isDeep(const Vec3& point) {
    return point.z != 0 || std::signbit(point.z);
}

} // namespace

PassageBuilder::PassageBuilder(std::size_t rows) {
    passage_.members.reserve(rows);
    passage_.forms.reserve(rows);
    passage_.axes[Passage::X].reserve(rows);
    passage_.axes[Passage::Y].reserve(rows);
}

bool PassageBuilder::outweighsItsStart() const {
    constexpr std::size_t repeats = 48;
    return passage_.members.size() >= repeats * startRows_ && passage_.entries.size() >= repeats;
}

std::uint32_t PassageBuilder::spaceCalled(const std::string& name) {
    const auto [found, isNew] = spaces_.try_emplace(name, spaces_.size());
    if (isNew) {
        passage_.spaces.push_back({name});
        rosters_.emplace_back();
    }
    return found->second;
}

void PassageBuilder::add(const Line& line) {
    bytes_ += line.bytes;
    Passage::Entry entry{std::holds_alternative<Hello>(*line.message) ? Kind::Note : Kind::Other};
    if (const auto* timed = std::get_if<Timed>(&*line.message)) {
        entry = {Kind::Note, spaceCalled(timed->space)};
        if (!std::holds_alternative<Net>(timed->body)) {
            passage_.spaces[entry.space].events.add(*timed);
            entry.kind = isLandmark(*timed) ? Kind::Landmark : Kind::Event;
        }
        if (const Event brief = entry.kind == Kind::Landmark ? abridge(*timed) : nullptr) {
            entry.kind = Kind::Abridged;
            addLine(passage_.notes, abridgedLine(*brief));
        }
    }
    addLine(entry.inEvents() ? passage_.events : passage_.notes, line.text);
    passage_.entries.push_back(entry);
}

void PassageBuilder::add(const Problem& problem) {
    bytes_ += problem.cause.size();
    passage_.entries.push_back({Kind::Problem});
    passage_.problems.push_back(problem);
}

void PassageBuilder::add(const ClockReading& reading) {
    bytes_ += sizeof(reading);
    passage_.entries.push_back({Kind::Reading});
    passage_.readings.push_back(reading);
}

void PassageBuilder::add(const Line& line, const StoredFrame& before, const StoredFrame& after) {
    bytes_ += line.bytes;
    const Frame& frame = *frameIn(*line.message);
    const std::uint32_t space = spaceCalled(std::get<Timed>(*line.message).space);
    if (!std::exchange(rosters_[space].begun, true)) {
        startRows_ += after.size;
        if (frame.partial && before.size > 0) {
            addOpening(space, before);
        }
    }
    passage_.entries.push_back(
        {frame.unusualHead.empty() ? Kind::Frame : Kind::UnusualFrame, space});
    if (!frame.unusualHead.empty()) {
        addLine(passage_.events, frame.unusualHead);
    }
    passage_.heads.push_back({{after.t, after.size, after.afterBreak, frame.hasDepth},
                              frame.tick,
                              frame.partial,
                              space,
                              frame.entities.size()});
    addRows(space, frame, after);
}

void PassageBuilder::addOpening(std::uint32_t space, const StoredFrame& before) {
    Frame frame;
    for (std::size_t row = 0; row < before.size; ++row) {
        const Id& id = before.traits(row)->id;
        const std::optional<Vec3> velocity = before.velocity(row);
        frame.entities.push_back({.id = id,
                                  .position = before.position(row),
                                  .velocity = velocity,
                                  .rotation = before.rotation(row),
                                  .spelling = {!id.word.empty(), isDeep(before.position(row)),
                                               velocity && isDeep(*velocity)}});
    }
    passage_.entries.push_back({Kind::Opening, space});
    passage_.heads.push_back({{before.t, before.size}, before.tick, false, space, before.size});
    addRows(space, frame, before);
}

void PassageBuilder::addRows(std::uint32_t space, const Frame& frame, const StoredFrame& stored) {
    Roster& roster = rosters_[space];
    const std::size_t count = frame.entities.size();
    const std::size_t known = roster.order.size();
    roster.order.resize(count);
    const auto extend = [count](auto& column) {
        column.resize(column.size() + count);
        return std::span(column).last(count);
    };
    const auto members = extend(passage_.members);
    const auto forms = extend(passage_.forms);
    const auto xs = extend(passage_.axes[Passage::X]);
    const auto ys = extend(passage_.axes[Passage::Y]);
    for (std::size_t row = 0; row < count; ++row) {
        const Entity& entity = frame.entities[frame.sentOrder.empty() ? row : frame.sentOrder[row]];
        auto& [key, member] = roster.order[row];
        if (row >= known || key != entity.id.key) {
            key = entity.id.key;
            member = memberFor(roster, entity, stored);
        }
        members[row] = member;
        xs[row] = entity.position.x;
        ys[row] = entity.position.y;
        const bool plain = !entity.spelling.deepPosition && !entity.velocity && !entity.rotation &&
                           !entity.changes;
        forms[row] = (entity.spelling.quotedId ? Passage::QuotedId : 0) |
                     (plain ? 0 : addRareParts(entity, member));
    }
}

std::uint32_t PassageBuilder::memberFor(Roster& roster, const Entity& entity,
                                        const StoredFrame& stored) {
    const auto [found, isNew] = roster.memberOf.try_emplace(entity.id.key, passage_.cast.size());
    if (isNew) {
        const Traits& traits = *stored.traits(*stored.find(entity.id.key));
        passage_.cast.push_back({entity.id, membersOf(traits, entity.changes.get())});
        lastExtras_.emplace_back();
    }
    return found->second;
}

std::uint8_t PassageBuilder::addRareParts(const Entity& entity, std::uint32_t member) {
    unsigned form = 0;
    const auto add = [&](Passage::Axis axis, double value) {
        passage_.axes[axis].push_back(value);
        form |= Passage::formOfAxis[axis];
    };
    if (entity.spelling.deepPosition) {
        add(Passage::Z, entity.position.z);
    }
    if (entity.velocity) {
        add(Passage::VelocityX, entity.velocity->x);
        add(Passage::VelocityY, entity.velocity->y);
        if (entity.spelling.deepVelocity) {
            add(Passage::VelocityZ, entity.velocity->z);
        }
    }
    if (entity.rotation) {
        add(Passage::Angle, *entity.rotation);
    }
    if (entity.changes) {
        auto& last = lastExtras_[member];
        if (last && (last == entity.changes || last->json == entity.changes->json)) {
            form |= Passage::SameExtras;
        } else {
            form |= Passage::NewExtras;
            last = entity.changes;
            addLine(passage_.extras, last->json);
        }
    }
    return form;
}

} // namespace seedscope::capture
