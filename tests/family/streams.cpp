#include "tests/family/streams.h"

#include "tests/family/probe_writer.h"
#include "tests/family/repertoire.h"
#include "tests/family/view.h"

#include <algorithm>

namespace seedscope::family {
namespace {

/// Levels and pauses, which both roles send. Those from before `start` are sent then. No two
/// spaces have the same level.
void noteSetting(ProbeWriter& writer, const Probe& probe, int space, double start,
                 const std::string& topic) {
    for (std::size_t index = 0; index < probe.levels.size(); ++index) {
        const Level& level = probe.levels[index];
        if (index + 1 < probe.levels.size() && probe.levels[index + 1].from <= start) {
            continue;
        }
        std::string fields;
        for (const auto& [name, text] :
             {std::pair{"seed", level.seed}, {"level", level.name}, {"digest", level.digest}}) {
            fields += text.empty() ? "" : field(name, inQuotes(text + std::to_string(space)));
        }
        writer.state(std::max(start, level.from), "world", space, fields, topic);
    }
    if (probe.suspended.length() > 0) {
        writer.note(probe.suspended.from, "suspend", space, "");
        writer.note(probe.suspended.to, "resume", space, "");
    }
}

void noteRelevance(ProbeWriter& server, const Scene& scene, const Client& client) {
    std::string last;
    for (int tick = 0; tick <= scene.lastTick(); tick += scene.style.ticksPerSnapshot) {
        std::string ids;
        for (int actor = 0; actor < std::ssize(scene.actors); ++actor) {
            if (scene.actors[actor].alive(tick) && client.relevant[actor][tick]) {
                ids.append(ids.empty() ? "" : ",").append(server.id(actor));
            }
        }
        if (ids != last) {
            server.state(scene.ticks[tick].ran, "relevant", client.space,
                         field("client", inQuotes(client.probe.name)) +
                             field("ids", "[" + ids + "]"),
                         client.probe.name);
            last = ids;
        }
    }
}

void noteLink(ProbeWriter& writer, const Client& client) {
    Random random(client.seed, "net");
    const Link& link = client.link;
    const double every = oneOf(random, {0.2, 0.5, 1.0});
    const bool verdicts = random.chance(0.3);
    double due = 0;
    int acked = client.moments.front().acked;
    for (const Moment& moment : client.moments) {
        if (moment.now >= due) {
            due = moment.now + every;
            const double rtt = link.down + link.up + link.jitter * random.uniform(0.5, 3.5) +
                               (link.swell ? link.swell(moment.now) : 0);
            writer.note(moment.time, "net", client.space,
                        field("rtt", rtt, 4) + field("loss", link.loss, 3));
        }
        while (verdicts && acked < moment.acked) {
            const bool lost = client.snapshots[++acked].lostBefore > 0;
            writer.note(moment.time, "net", client.space,
                        field("snapshot", inQuotes(lost ? "lost" : "ok")));
        }
    }
}

/// The player strikes at something on the move, and the server judges it where that was.
void noteHits(ProbeWriter& writer, ProbeWriter& server, const Scene& scene, const Client& client,
              const std::vector<View>& views) {
    Random random(client.seed, "hits");
    const bool wholeTicks = scene.style.tickRate >= 30 && random.chance(0.4);
    double due = client.moments.front().time + 0.5;
    int count = 0;
    for (std::size_t frame = 0; frame < client.moments.size(); ++frame) {
        const Moment& moment = client.moments[frame];
        if (moment.time < due || scene.nearBreak({moment.playback, moment.time})) {
            continue;
        }
        const int target = random.below(views.size());
        const Actor& actor = scene.actors[target];
        const auto judged =
            std::ranges::lower_bound(scene.ticks, moment.time + client.link.up, {}, &Tick::ran);
        if (views[target].frames.empty() || target == client.player ||
            actor.role == Role::Projectile || !views[target].frames[frame].present ||
            length(views[target].frames[frame].v) == 0 || judged == scene.ticks.end() ||
            !actor.alive(static_cast<int>(judged - scene.ticks.begin()))) {
            continue;
        }
        due = moment.time + random.uniform(0.3, 1.3);
        double rewound =
            client.rewind ? client.rewind(moment.playback, judged->ran) : moment.playback;
        const auto tick = std::lround(scene.tickAt(rewound));
        rewound = wholeTicks ? scene.ticks[tick].ran : rewound;
        const double miss = distance(actor.path[tick], actor.path[std::lround(moment.tick)]);
        const bool accepted = miss < random.uniform(-0.15, 0.85);
        const int number = 1000 * static_cast<int>(&client - scene.clients.data() + 1) + ++count;
        const std::string claim = field("id", number, 0) + field("by", writer.id(client.player)) +
                                  field("target", writer.id(target));
        writer.note(moment.time, "hit", client.space, claim);
        server.note(judged->ran, "hit", client.space,
                    claim + field("accepted", accepted ? "true" : "false") +
                        field("rewound_to", scene.server.clock(rewound), 5));
    }
}

void play(const Scene& scene, const Client& client, ProbeWriter& writer, ProbeWriter& server) {
    std::vector<View> views(scene.actors.size());
    for (int actor = 0; actor < std::ssize(views); ++actor) {
        if (scene.actors[actor].space == client.space) {
            views[actor] = watch(scene, client, actor, client.replicas[actor]);
        }
        for (const Correction& correction : views[actor].corrections) {
            writer.note(
                correction.time, "correction", client.space,
                field("id", writer.id(actor)) + field("from", writer.position(correction.from)) +
                    field("to", writer.position(correction.to)) + field("seq", correction.tick, 0));
        }
    }
    noteSetting(writer, client.probe, client.space, client.moments.front().time, "world");
    if (client.tellsNet) {
        noteLink(writer, client);
    }
    if (client.attacks && client.player >= 0) {
        noteHits(writer, server, scene, client, views);
    }
    std::vector<Shown> entities(views.size());
    for (std::size_t frame = 0; frame < client.moments.size(); ++frame) {
        for (std::size_t actor = 0; actor < views.size(); ++actor) {
            entities[actor] = views[actor].frames.empty() ? Shown{} : views[actor].frames[frame];
        }
        writer.frame(client.moments[frame].time, client.space, std::nullopt, entities,
                     client.predicts ? client.player : -1);
    }
}

/// A client that joins late looks on in another space until then.
std::optional<Client> lobbyOf(const Scene& scene, const Client& client) {
    const Moment& joins = client.moments.front();
    if (scene.style.spaces == 1 || scene.style.interest || joins.playback < 2.5) {
        return std::nullopt;
    }
    Client lobby = client;
    lobby.space = (client.space + 1) % scene.style.spaces;
    lobby.player = -1;
    lobby.predicts = false;
    lobby.probe.suspended = {};
    lobby.probe.levels = scene.server.levels;
    lobby.probe.levels.resize(std::min<std::size_t>(1, lobby.probe.levels.size()));
    lobby.replicas.assign(scene.actors.size(), {});
    lobby.relevant.assign(scene.actors.size(), std::vector(scene.ticks.size(), true));
    lobby.moments.clear();
    for (int left = static_cast<int>(joins.playback * client.fps); left > 0; --left) {
        const double time = joins.time - left / client.fps;
        lobby.moments.push_back({time, time, joins.backlog});
    }
    connect(scene, lobby);
    return lobby;
}

std::string recordClient(const Scene& scene, const Client& client, ProbeWriter& server) {
    ProbeWriter writer(scene, client.probe, "client",
                       client.tellsDelay ? field("interp_delay", client.delay, 3) : "");
    if (const auto lobby = lobbyOf(scene, client)) {
        play(scene, *lobby, writer, server);
    }
    play(scene, client, writer, server);
    return writer.finish();
}

Shown simulated(const Actor& actor, int tick, int tickRate) {
    const int before = std::max(0, tick - 1);
    const bool leapt = actor.leaps[tick] != actor.leaps[before];
    const Vec3 step = leapt ? actor.physics.walk[before] : actor.path[tick] - actor.path[before];
    return {actor.alive(tick), leapt, actor.path[tick], step * tickRate, actor.looks[tick]};
}

void recordServer(const Scene& scene, ProbeWriter& writer) {
    const Style& style = scene.style;
    std::vector<Shown> entities(scene.actors.size());
    const auto send = [&](double time, int tick) {
        for (int space = 0; space < style.spaces; ++space) {
            writer.frame(time, space, tick, entities);
        }
    };
    double idle = scene.idling.from;
    for (int tick = 0; tick <= scene.lastTick(); ++tick) {
        for (; scene.idling.holds(idle) && idle < scene.ticks[tick].ran; idle += style.dt()) {
            send(idle, tick - 1);
        }
        std::ranges::transform(scene.actors, entities.begin(), [&](const Actor& actor) {
            return simulated(actor, tick, style.tickRate);
        });
        send(scene.ticks[tick].ran, tick);
    }
}

} // namespace

std::vector<Stream> record(const Scene& scene) {
    ProbeWriter server(scene, scene.server, "server",
                       scene.style.ticks ? field("tick_rate", scene.style.tickRate, 0) : "");
    for (int space = 0; space < scene.style.spaces; ++space) {
        noteSetting(server, scene.server, space, 0, "world" + std::to_string(space));
    }
    std::vector<Stream> streams{{scene.server.name, ""}};
    for (const Client& client : scene.clients) {
        if (scene.style.interest) {
            noteRelevance(server, scene, client);
        }
        streams.push_back({client.probe.name, recordClient(scene, client, server)});
    }
    recordServer(scene, server);
    streams.front().text = server.finish();
    return streams;
}

} // namespace seedscope::family
