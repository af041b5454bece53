// Start it with `./dev interop play colyseus`. Each line that names `probe` is for Seedscope.
const { Room, Server } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { Probe } = require("../../../netdebug/sdk/seedscope_probe.js");
const { Walker, State, Stick, tickRate, speeds, radius, walk, wander } = require("./rules.js");

const { GAME_PORT, LATENCY, STUDIO_PORT, SEEDSCOPE_TOKEN } = process.env;

const probe = new Probe();
probe.dial(
    { role: "server", name: "server", game: "Colyseus example", tickRate, token: SEEDSCOPE_TOKEN },
    { port: Number(STUDIO_PORT) },
);

class Arena extends Room {
    onCreate() {
        this.state = new State();
        this.inputs = this.defineInput(Stick);
        this.monsters = ["bat", "ogre", "slime", "wolf"].map((id, i) => ({
            walker: this.spawn(id, "monster", 100 + 200 * i, 150),
            sticks: wander(id),
        }));
        this.setFixedTimestep((step) => this.step(step), tickRate);
    }

    onJoin(client, { name }) {
        client.userData = this.spawn(name, "player", 270 * this.clients.length, 400);
    }

    spawn(id, kind, x, y) {
        this.state.walkers.set(id, new Walker({ kind, x, y }));
        return this.state.walkers.get(id);
    }

    step({ dt, tick }) {
        for (const { walker, sticks } of this.monsters) {
            walk(walker, sticks.next().value, speeds.monster, dt);
        }
        for (const client of this.clients) {
            for (const stick of this.inputs.get(client.sessionId)) {
                walk(client.userData, stick, speeds.player, dt);
            }
        }

        const probeFrame = probe.now().frame(tick);
        for (const [id, walker] of this.state.walkers) {
            probeFrame.entity(id, walker).kind(walker.kind).circle(radius);
        }
        probeFrame.send();
    }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("arena", Arena);
server.simulateLatency(Number(LATENCY));
server.listen(Number(GAME_PORT), "127.0.0.1").then(() => console.log("ready"));
