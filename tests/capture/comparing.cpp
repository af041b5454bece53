#include "tests/capture/comparing.h"

#include "genlib/core/files.h"
#include "genlib/core/text.h"
#include "netdebug/capture/open_trace.h"
#include "netdebug/capture/recorder.h"
#include "tests/netdebug/streams.h"
#include "tests/support/test.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace seedscope::test {

using namespace protocol;

namespace {

/// 7.0 and 7 are one number in JSON, so both become 7. Doubles are dumped so that they read back.
void settle(nlohmann::json& value) {
    if (value.is_structured()) {
        std::for_each(value.begin(), value.end(), settle);
    } else if (value.is_number_float()) {
        const double number = value;
        if (number == std::trunc(number) && std::abs(number) <= 1e15 &&
            (number != 0 || !std::signbit(number))) {
            value = static_cast<std::int64_t>(number);
        }
    }
}

std::string settled(std::string_view stream) {
    std::string text;
    for (const std::string_view line : split(trimmed(stream), '\n')) {
        nlohmann::json value = nlohmann::json::parse(line);
        settle(value);
        text += value.dump() + '\n';
    }
    return text;
}

std::string described(const Vec3& point) {
    return fmt::format("({} {} {})", point.x, point.y, point.z);
}

std::string described(const StoredFrame& frame) {
    std::string text =
        fmt::format("frame {} {} {}\n", frame.t, frame.tick.value_or(-1), frame.afterBreak);
    for (std::size_t row = 0; row < frame.size; ++row) {
        const Traits& traits = *frame.traits(row);
        text += fmt::format("{} {} {} {} {} {} {} {} {}", frame.key(row), traits.id.text(),
                            described(frame.position(row)),
                            described(frame.velocity(row).value_or(Vec3{9, 9, 9})),
                            frame.rotation(row).value_or(9), static_cast<int>(frame.origin(row)),
                            traits.kind, nameOf(traits.mode), traits.props);
        for (const Shape& shape : traits.shapes) {
            text += fmt::format(" {} {} {} {}", static_cast<int>(shape.form),
                                static_cast<int>(shape.purpose), described(shape.size),
                                described(shape.offset));
        }
        text += '\n';
    }
    return text;
}

std::string whatHolds(const Track& track, double t) {
    std::string text = "holds:";
    if (const auto world = track.worldAt(t)) {
        text +=
            fmt::format(" world {} {}", world->seed, world->grid ? world->grid->cells.width() : 0);
    }
    for (const std::string& channel : track.channels()) {
        if (const auto drawing = track.drawing(channel, t)) {
            text += channel + described(drawing->lines.at(0).at(0));
        }
    }
    if (const auto relevant = track.relevantAt("p1", t)) {
        text += " sees " + relevant->ids.at(0).text();
    }
    return text + '\n';
}

} // namespace

std::filesystem::path Scratch::path(std::string_view name) const {
    return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view bytes) const {
    must(writeFile(path(name), bytes));
    return path(name);
}

std::string Scratch::read(std::string_view name) const {
    return must(readFile(path(name), std::size_t{1} << 30U));
}

std::filesystem::path Scratch::record(std::string_view stream) const {
    Trace trace;
    const auto recorder = must(Recorder::start(trace, {path("run.seedcap")}));
    feed(trace, stream);
    trace.closeAll();
    must(recorder->finish());
    return path("run.seedcap");
}

std::unique_ptr<Trace> opened(const std::filesystem::path& file, std::size_t cacheBytes) {
    return must(openTrace({&file, 1}, cacheBytes));
}

QString differenceOfStreams(std::string_view sent, std::string_view exported) {
    return differenceOfTexts(settled(sent), settled(exported));
}

std::string described(const Peer& peer, double after) {
    std::string text;
    for (const auto& [space, track] : peer.tracks) {
        text += fmt::format("space {}\n", space);
        const FrameStore& frames = track.frames();
        for (std::size_t index = frames.countUntil(after); index < frames.size(); ++index) {
            text += described(frames.frame(index)) + whatHolds(track, frames.timeOf(index));
            text += after < 0 ? fmt::format("{}\n", track.countersAt(frames.timeOf(index))) : "";
        }
        for (const Event& event : track.events(after, 1e9)) {
            text += fmt::format("event {} {}\n", event->t, event->body.index());
        }
        for (const Landmark& landmark : track.landmarks()) {
            const Event whole = track.whole(landmark);
            const auto* mark = std::get_if<Mark>(&whole->body);
            text += landmark.t <= after
                        ? ""
                        : fmt::format("landmark {} {} {}\n", landmark.t, whole->body.index(),
                                      mark != nullptr ? mark->text + mark->image : "");
        }
        for (const NetSample& sample : track.net()) {
            text += sample.t <= after ? ""
                                      : fmt::format("net {} {}\n", sample.t, *sample.net.roundTrip);
        }
    }
    return text;
}

std::string describedWithin(const Peer& peer, TimeSpan span, bool withBreaks) {
    std::string text;
    for (const auto& [space, track] : peer.tracks) {
        const FrameStore& frames = track.frames();
        for (std::size_t i = frames.countUntil(span.from); i < frames.countUntil(span.to); ++i) {
            StoredFrame frame = frames.frame(i);
            frame.afterBreak = frame.afterBreak && withBreaks;
            text += fmt::format("{} {}{}{}\n", space, described(frame), whatHolds(track, frame.t),
                                track.countersAt(frame.t));
        }
        if (const std::optional<Moment> start = withBreaks ? frames.at(span.from) : std::nullopt) {
            text += described(start->before) + described(start->after);
        }
        for (const Event& event : track.events(span.from, span.to)) {
            text += fmt::format("{} event {} {}\n", space, event->t, event->body.index());
        }
    }
    return text;
}

QString differenceOfTexts(std::string_view expected, std::string_view actual) {
    if (expected == actual) {
        return {};
    }
    const std::size_t place = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    const std::size_t from = place - std::min<std::size_t>(place, 80);
    return QString::fromStdString(fmt::format(
        "\nexpected {}\nbut got  {}", expected.substr(from, 160), actual.substr(from, 160)));
}

} // namespace seedscope::test
