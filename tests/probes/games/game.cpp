// The C++ game of the conformance test; see ../game.h.
#include "seedscope_probe.h"

#include <cstdlib>
#include <limits>

namespace {

using namespace seedscope::probe;

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

std::string text(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::size_t setting(const char* name, std::size_t otherwise = 0) {
    return text(name).empty() ? otherwise : std::stoul(text(name));
}

void say(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

void rest() {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void values(const Probe& probe) {
    probe.at(1.5).world({.level = "cave",
                         .digest = "ab12",
                         .seed = 9007199254740993,
                         .rows = {"#.", ".."},
                         .legend = {{'#', "wall", false}, {'.', "floor", true}},
                         .tileSize = 16,
                         .origin = Vec(-8, 0.5)});
    probe.at(1.5).relevant("p1", {7, "hero"});
    for (const int tick : {1, 2}) {
        Frame frame = probe.at(1 + tick).frame(tick);
        Entity monster = frame.entity(7, {1.23456, -tick}).kind("monster").box(16, 8);
        monster.circle(2.5, ShapeRole::Attack, {4, 0}).prop("hp", 40 - 10 * tick);
        monster.prop("mood", "calm");
        Entity hero = frame.entity("hero", {1000.5, 0}).velocity({0.25, -4}).rotation(1.5);
        hero.predicted(tick == 1).teleported(tick == 2);
    }
    const Moment late = probe.at(3.25);
    late.partialFrame().entity(-8, {0, 0});
    late.correction("hero", {1, 2}, {3, 4}, 9);
    late.hit({1, "hero", 7, false, 2.125});
    late.net({0.05, 0.25, 1200, 300, Arrival::Late});
    late.counters({{"drawCalls", 12}, {"frameTime", 0.016}});
    late.draw("paths", {.lines = {{Vec(0, 0), Vec(1, 1)}}, .labels = {{{1, 1}, "goal"}}});
    late.mark("\"é\\\n\x01😀", Vec(5, 6), "iVBORw0KGgo=");
    late.suspend();
    late.resume();
    probe.at(4, "arena").frame().entity(1, {1, 2, 3});
    probe.at(5, "arena").close();
}

void badValues(const Probe& probe) {
    for (const int t : {1, 2}) {
        Frame frame = probe.at(t).frame();
        frame.entity(1, {notANumber, 0}).kind("lost");
        frame.entity("", {0, 0});
        Entity odd = frame.entity(2, {1, 2}).kind("").velocity({infinity, 0}).rotation(notANumber);
        odd.box(notANumber, 1).prop("hp", notANumber).prop("name", "a\377b");
    }
    probe.at(notANumber).mark("never");
    const Moment moment = probe.at(3);
    moment.correction(2, {notANumber, 0}, {0, 0});
    moment.hit({"", "", ""});
    moment.net({.rtt = notANumber, .loss = 0.5});
    moment.counters({{"bad", infinity}, {"good", 1}});
    moment.mark("", Vec(notANumber, 0));
}

void crowd(const Probe& probe) {
    const std::string padding(setting("PADDING"), 'x');
    const auto spaces = setting("SPACES") != 0 ? std::vector{"a", "b"} : std::vector{""};
    const auto last = static_cast<std::int64_t>(setting("TICKS", 1U << 30U));
    for (std::int64_t tick = 1; tick <= last && access(text("STOP_FILE").c_str(), F_OK) != 0;
         ++tick) {
        for (const char* space : spaces) {
            Frame frame = probe.at(static_cast<double>(tick) / 64, space).frame(tick);
            frame.entity(1, {tick, 0}).kind("monster").teleported(tick == 5);
            frame.entity(2, {tick, 1})
                .predicted(tick < 200)
                .prop("load", padding + "_" + std::to_string(tick));
        }
        say("tick " + std::to_string(tick));
        rest();
    }
}

} // namespace

int main() {
    Probe probe;
    probe.now().world({.level = "too early"});
    probe.now().mark("too early");
    say(probe.now() ? "wanted 1" : "wanted 0");
    Options options{Role::Server, "game", "conformance", "b1", "y", 64, 0.1, text("TOKEN")};
    options.frameRate = static_cast<double>(setting("FRAME_RATE"));
    options.queueBytes = setting("QUEUE_BYTES", options.queueBytes);
    options.fileBytes = setting("FILE_BYTES", options.fileBytes);
    const std::string error =
        text("FILE").empty()
            ? probe.dial(options, {.port = static_cast<std::uint16_t>(setting("PORT"))}).error
            : probe.record(options, text("FILE")).error;
    const std::string play = text("PLAY");
    if (play == "crowd") {
        probe.at(0).world({.level = "cave"});
        probe.at(0).relevant("p1", {1, 2});
    }
    while (setting("IMPATIENT") == 0 && !probe.at(0)) {
        rest();
    }
    (play == "crowd" ? crowd : play == "values" ? values : badValues)(probe);
    say("ending " + error);
    if (setting("FORGETS_STOP") == 0) {
        probe.stop();
    }
}
