#include "netdebug/capture/spelling.h"

#include "genlib/formats/json.h"

#include <charconv>

namespace seedscope::capture {

using namespace protocol;

namespace {

bool isWhole(double value) {
    const bool isNegativeZero = value == 0 && std::signbit(value);
    return std::abs(value) <= 1e15 && value == std::trunc(value) && !isNegativeZero;
}

template <class... Number>
std::string_view append(std::string& json, Number... number) {
    std::array<char, 32> digits;
    const char* end = std::to_chars(digits.begin(), digits.end(), number...).ptr;
    const std::size_t start = json.size();
    return std::string_view(json.append(digits.data(), end - digits.data())).substr(start);
}

std::string pointText(const Vec3& point) {
    std::string json;
    appendPoint(json, point, point.z != 0);
    return json;
}

std::string shapeText(const Shape& shape) {
    std::string json = shape.form == Shape::Form::Box
                           ? R"({"box":)" + pointText(shape.size)
                           : fmt::format(R"({{"circle":{})", shape.size.x / 2);
    if (shape.offset != Vec3{}) {
        json += R"(,"offset":)" + pointText(shape.offset);
    }
    if (shape.purpose != Shape::Purpose::Body) {
        json += shape.purpose == Shape::Purpose::Hurt ? R"(,"role":"hurt")" : R"(,"role":"attack")";
    }
    return json + '}';
}

} // namespace

void appendNumber(std::string& json, double value) {
    if (isWhole(value)) {
        append(json, static_cast<std::int64_t>(value));
    } else {
        appendFraction(json, value);
    }
}

void appendFraction(std::string& json, double value) {
    if (append(json, value).find_first_of(".e") == std::string_view::npos) {
        json += ".0";
    }
}

void appendPoint(std::string& json, const Vec3& point, bool deep) {
    appendNumber(json += '[', point.x);
    appendNumber(json += ',', point.y);
    if (deep) {
        appendNumber(json += ',', point.z);
    }
    json += ']';
}

std::string membersOf(const Traits& traits, const TraitChanges* sent) {
    static const TraitChanges nothing;
    const TraitChanges& given = sent != nullptr ? *sent : nothing;
    std::string json;
    if (!given.kind && !traits.kind.empty()) {
        json += R"("kind":)" + jsonString(traits.kind) + ',';
    }
    if (!given.mode && traits.mode == Mode::Predicted) {
        json += R"("mode":"predicted",)";
    }
    if (!given.shapes && !traits.shapes.empty()) {
        json += R"("shapes":[)";
        for (const Shape& shape : traits.shapes) {
            json += shapeText(shape) + ',';
        }
        json.insert(json.size() - 1, "]");
    }
    if (!given.props && !traits.props.empty()) {
        json += R"("props":{)";
        for (const auto& [name, value] : traits.props) {
            json += jsonString(name) + ':' + value + ',';
        }
        json.insert(json.size() - 1, "}");
    }
    json.resize(json.empty() ? 0 : json.size() - 1);
    return json;
}

std::string abridgedLine(const Timed& brief) {
    std::string json = fmt::format(R"({{"space":{},"t":)", jsonString(brief.space));
    appendNumber(json, brief.t);
    if (const auto* mark = std::get_if<Mark>(&brief.body)) {
        return json + fmt::format(R"(,"type":"mark","text":{},"p":{}}})", jsonString(mark->text),
                                  mark->position ? pointText(*mark->position) : "null");
    }
    const auto& world = std::get<World>(brief.body);
    return json +
           fmt::format(
               R"(,"type":"world","seed":{},"level":{},"digest":{},"tile_size":{},"origin":{}}})",
               jsonString(world.seed), jsonString(world.level), jsonString(world.digest),
               world.tileSize, pointText(world.origin));
}

} // namespace seedscope::capture
