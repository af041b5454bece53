#include "tests/family/probe_writer.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace seedscope::family {
namespace {

constexpr double unixStart = 1.8e9;
constexpr int timeDecimals = 5;

void append(std::string& text, double value, int decimals) {
    std::array<char, 40> digits;
    const auto written =
        std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals);
    text.append(digits.data(), written.ptr);
}

void append(std::string& text, const Vec3& v, int decimals, bool solid) {
    text += '[';
    append(text, v.x, decimals);
    text += ',';
    append(text, v.y, decimals);
    if (solid) {
        text += ',';
        append(text, v.z, decimals);
    }
    text += ']';
}

} // namespace

std::string field(std::string_view name, double value, int decimals) {
    std::string text = field(name, "");
    append(text, value, decimals);
    return text;
}

std::string field(std::string_view name, std::string_view json) {
    return std::string(",\"").append(name).append("\":").append(json);
}

std::string inQuotes(std::string_view text) {
    return std::string("\"").append(text).append("\"");
}

ProbeWriter::ProbeWriter(const Scene& scene, const Probe& probe, std::string_view role,
                         const std::string& greeting)
    : scene_(scene), style_(scene.style), probe_(probe), sent_(scene.actors.size()),
      lastWhole_(style_.spaces, -1), frames_(style_.spaces) {
    text_ = R"({"type":"hello","v":1)" + field("role", inQuotes(role)) +
            field("name", inQuotes(probe.name));
    if (probe.epochError) {
        text_ += field("epoch", unixStart - probe.origin + *probe.epochError, timeDecimals);
    }
    if (style_.axes != Axes::Flat) {
        text_ += field("up", inQuotes(style_.axes == Axes::UpY ? "y" : "z"));
    }
    text_ += greeting + "}\n";
}

void ProbeWriter::note(double time, std::string_view type, int space, const std::string& fields) {
    state(time, type, space, fields, "");
}

void ProbeWriter::state(double time, std::string_view type, int space, const std::string& fields,
                        const std::string& topic) {
    waiting_.emplace(time, Note{type, space, fields, topic});
}

void ProbeWriter::frame(double time, int space, std::optional<int> tick,
                        const std::vector<Shown>& entities, int predicted) {
    if (probe_.gap.holds(time)) {
        ++dropped_;
        return;
    }
    catchUp(time, space);
    // Only a whole frame can say that an entity is gone.
    bool whole = probe_.partial == Partial::Never || time > lastWhole_[space] + 0.5;
    for (std::size_t actor = 0; actor < entities.size(); ++actor) {
        if (scene_.actors[actor].space == space && sent_[actor].present &&
            !entities[actor].present) {
            sent_[actor].present = false;
            whole = true;
        }
    }
    open(time, "frame", space);
    if (tick && style_.ticks) {
        text_ += field("tick", *tick, 0);
    }
    text_ += whole ? R"(,"e":[)" : R"(,"partial":true,"e":[)";
    lastWhole_[space] = whole ? time : lastWhole_[space];
    const int turn = ++frames_[space];
    for (int actor = 0; actor < std::ssize(entities); ++actor) {
        const Shown& shown = entities[actor];
        const Shown& sent = sent_[actor];
        const bool due = probe_.partial == Partial::InTurns
                             ? (actor + turn) % 2 == 0
                             : shown.p != sent.p || shown.v != sent.v;
        if (shown.present && scene_.actors[actor].space == space &&
            (whole || due || !sent.present || shown.teleport || shown.look != sent.look)) {
            entity(actor, shown, actor == predicted);
        }
    }
    text_ += "]}\n";
}

std::string ProbeWriter::id(int actor) const {
    const std::string& id = scene_.actors[actor].id;
    return style_.ids == Ids::Integers ? id : inQuotes(id);
}

std::string ProbeWriter::position(const Vec3& p) const {
    std::string text;
    append(text, placed(p), style_.decimals, style_.axes != Axes::Flat);
    return text;
}

void ProbeWriter::open(double time, std::string_view type, int space) {
    text_.append(R"({"type":")").append(type).append(R"(","t":)");
    append(text_, probe_.clock(time), timeDecimals);
    if (style_.spaces > 1) {
        text_ += field("space", inQuotes("match-" + std::to_string(space + 1)));
    }
}

void ProbeWriter::write(double time, const Note& note) {
    open(time, note.type, note.space);
    text_ += note.fields + "}\n";
}

void ProbeWriter::catchUp(double time, int space) {
    while (!waiting_.empty() && waiting_.begin()->first <= time) {
        const auto next = waiting_.extract(waiting_.begin());
        write(next.key(), next.mapped());
        if (!next.mapped().topic.empty()) {
            states_[next.mapped().topic] = next.mapped();
        }
    }
    if (dropped_ == 0) {
        return;
    }
    if (probe_.reconnects) {
        text_ += text_.substr(0, text_.find('\n') + 1);
    }
    const int spaces = &probe_ == &scene_.server ? style_.spaces : 1;
    for (int each = space; each < space + spaces; ++each) {
        write(time, {"gap", each, field("frames", std::to_string(dropped_ / spaces))});
    }
    dropped_ = 0;
    for (const auto& [topic, note] : states_) {
        write(time, note);
    }
    std::ranges::fill(sent_, Shown{});
    std::ranges::fill(lastWhole_, -1);
}

void ProbeWriter::entity(int actor, const Shown& shown, bool predicted) {
    const bool solid = style_.axes != Axes::Flat;
    const bool afresh = probe_.repeats || !sent_[actor].present;
    const Look& look = shown.look;
    const Look& old = sent_[actor].look;
    text_.append(text_.back() == '[' ? R"({"id":)" : R"(,{"id":)")
        .append(id(actor))
        .append(R"(,"p":)");
    append(text_, placed(shown.p), style_.decimals, solid);
    if (probe_.velocities) {
        text_ += R"(,"v":)";
        append(text_, placed(shown.v) - placed({}), style_.decimals, solid);
    }
    if (style_.headings) {
        text_ += R"(,"r":)";
        append(text_, std::atan2(shown.v.y, shown.v.x), 2);
    }
    if (shown.teleport) {
        text_ += R"(,"teleport":true)";
    }
    if (afresh && style_.kinds) {
        text_ += field("kind", inQuotes(scene_.actors[actor].kind));
    }
    if (afresh && predicted) {
        text_ += R"(,"mode":"predicted")";
    }
    if (style_.shapes && (afresh || look.attacking != old.attacking || look.width != old.width ||
                          look.height != old.height || look.reach != old.reach)) {
        shapes(scene_.actors[actor], look);
    }
    if (style_.props && (afresh || look.hp != old.hp || look.team != old.team)) {
        static constexpr std::array teams{"red", "blue", "green"};
        text_ += R"(,"props":{"hp":)" + std::to_string(look.hp) +
                 field("team", inQuotes(teams[look.team])) + "}";
    }
    text_ += '}';
    sent_[actor] = shown;
}

void ProbeWriter::shapes(const Actor& actor, const Look& look) {
    const double unit = style_.unit * probe_.shapeScale;
    const int decimals = style_.decimals + 1;
    if (actor.round) {
        text_ += R"(,"shapes":[{"circle":)";
        append(text_, look.width * unit / 2, decimals);
    } else {
        text_ += R"(,"shapes":[{"box":)";
        append(text_, Vec3{look.width, look.height} * unit, decimals, false);
    }
    if (look.attacking) {
        text_ += R"(},{"role":"attack","box":)";
        append(text_, Vec3{1.2, 0.6} * (look.reach * unit), decimals, false);
        text_ += R"(,"offset":)";
        append(text_, Vec3{unit, 0}, decimals, false);
    }
    text_ += "}]";
}

Vec3 ProbeWriter::placed(const Vec3& p) const {
    Vec3 inUnits = p * style_.unit + style_.origin;
    if (style_.axes == Axes::UpY) {
        std::swap(inUnits.y, inUnits.z);
    }
    return probe_.transform ? probe_.transform(inUnits) : inUnits;
}

} // namespace seedscope::family
