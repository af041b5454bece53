#include "tests/netdebug/streams.h"

#include <stdexcept>

namespace seedscope::test {
namespace {

std::string framesOf(const MadeUpGame& game, double rate, double clockAhead, const Motion& motion,
                     std::string_view traitsOfFirst) {
    const std::string traits =
        fmt::format(R"(,"kind":"rat","shapes":[{{"box":[{0},{0}]}}])", game.size);
    std::string text;
    for (int frame = 0; frame <= game.seconds * rate; ++frame) {
        std::string entities;
        for (int id = 0; id < game.entities; ++id) {
            const Vec3 at = motion(id, frame / rate);
            entities +=
                fmt::format(R"({}{{"id":{},"p":[{},{}]{}{}}})", id > 0 ? "," : "", id, at.x, at.y,
                            frame == 0 && id == 0 ? traitsOfFirst : "", frame == 0 ? traits : "");
        }
        text += frameLine(frame / rate + clockAhead, entities,
                          fmt::format(R"(,"space":"{}")", game.space));
    }
    return text;
}

} // namespace

std::string helloLine(std::string_view role, std::string_view name, std::string_view more) {
    return fmt::format(R"({{"type":"hello","v":1,"role":"{}","name":"{}"{}}})", role, name, more) +
           '\n';
}

std::string frameLine(double t, std::string_view entities, std::string_view more) {
    return fmt::format(R"({{"type":"frame","t":{},"e":[{}]{}}})", t, entities, more) + '\n';
}

std::string messageLine(std::string_view type, double t, std::string more) {
    std::ranges::replace(more, '\'', '"');
    return fmt::format("{{\"type\":\"{}\",\"t\":{}{}}}\n", type, t, more);
}

Trace::Stream feed(Trace& trace, std::string_view text) {
    Trace::Stream stream;
    for (protocol::Line& line : protocol::StreamReader().read(text)) {
        trace.write(stream, std::move(line));
    }
    return stream;
}

const Peer& peerCalled(const Trace& trace, std::string_view label) {
    for (const auto& [id, peer] : trace.peers()) {
        if (peer.label == label) {
            return peer;
        }
    }
    throw std::runtime_error(fmt::format("no peer is called {}", label));
}

Comparison comparisonOf(const Trace& trace, std::string_view client) {
    Monitor monitor;
    while (monitor.update(trace)) {
    }
    if (const Comparison* comparison = monitor.comparison(peerCalled(trace, client).id)) {
        return *comparison;
    }
    throw std::runtime_error(fmt::format("{} is compared with no server", client));
}

Vec3 wander(int entity, double t) {
    return {3 * entity + 4 * std::sin(0.61 * t + entity) + std::sin(1.7 * t),
            4 * std::cos(0.43 * t + 2 * entity) + 0.3 * t};
}

std::string MadeUpGame::server() const {
    return helloLine("server", "server", fmt::format(R"(,"epoch":{})", serverEpoch)) +
           framesOf(*this, 30, 0, truth, "");
}

std::string MadeUpGame::client(std::string_view name) const {
    const std::string epoch =
        epochError ? fmt::format(R"(,"epoch":{})", serverEpoch - clientClockAhead + *epochError)
                   : "";
    const auto late = [&](int id, double t) { return shown(id, id == 0 ? t + lead : t - lag); };
    return helloLine("client", name, epoch) +
           framesOf(*this, 50, clientClockAhead, late, R"(,"mode":"predicted")");
}

} // namespace seedscope::test
