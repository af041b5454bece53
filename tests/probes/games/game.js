// The JavaScript game of the conformance test; see ../game.h.
/* global globalThis */
const fs = require("fs");
const { env } = process;
const setting = (name) => (env[name] ? Number(env[name]) : undefined);

/** As a plain script that sees no Node, and a WebSocket that we did not write. */
function loadInPage(path) {
    const { performance } = globalThis;
    const page = { performance, setInterval, clearInterval, setTimeout, clearTimeout };
    page.WebSocket = require("ws");
    require("vm").runInNewContext(fs.readFileSync(path, "utf8"), page);
    return page.seedscope;
}

const path = require.resolve("../../../netdebug/sdk/seedscope_probe.js");
const { Probe } = env.LINK === "page" ? loadInPage(path) : require(path);
const probe = new Probe();
const pause = () => new Promise((resolve) => setTimeout(resolve, 2));

function values() {
    const moment = probe.at(1.5);
    const legend = { "#": { name: "wall", walkable: false } };
    legend["."] = { name: "floor", walkable: true };
    const grid = { rows: ["#.", ".."], legend, tileSize: 16, origin: [-8, 0.5] };
    moment.world({ level: "cave", digest: "ab12", seed: 9007199254740993n, ...grid });
    moment.relevant("p1", [7, "hero"]);
    for (const tick of [1, 2]) {
        const frame = probe.at(1 + tick).frame(tick);
        const monster = frame.entity(7, { x: 1.23456, y: -tick }).kind("monster").box(16, 8);
        monster.circle(2.5, "attack", [4, 0]).prop("hp", 40 - 10 * tick).prop("mood", "calm");
        const hero = frame.entity("hero", [1000.5, 0]).velocity([0.25, -4]).rotation(1.5);
        hero.predicted(tick === 1).teleported(tick === 2);
        frame.send();
    }
    const late = probe.at(3.25);
    const partial = late.partialFrame();
    partial.entity(-8, [0, 0]);
    partial.send();
    late.correction("hero", [1, 2], [3, 4], 9);
    late.hit({ id: 1, by: "hero", target: 7, accepted: false, rewoundTo: 2.125 });
    late.net({ rtt: 0.05, loss: 0.25, bytesIn: 1200, bytesOut: 300, snapshot: "late" });
    late.counters({ drawCalls: 12, frameTime: 0.016 });
    const labels = [{ position: [1, 1], text: "goal" }];
    late.draw("paths", { lines: [[[0, 0], [1, 1]]], labels });
    late.mark('"é\\\n\u0001😀', [5, 6], "iVBORw0KGgo=");
    late.suspend();
    late.resume();
    const other = probe.at(4, "arena").frame();
    other.entity(1, [1, 2, 3]);
    other.send();
    probe.at(5, "arena").close();
}

function badValues() {
    for (const t of [1, 2]) {
        const frame = probe.at(t).frame();
        frame.entity(1, [NaN, 0]).kind("lost");
        frame.entity(null, [0, 0]);
        const odd = frame.entity(2, [1, 2]).kind(null).velocity([Infinity, 0]).rotation(NaN);
        odd.box(NaN, 1).prop("hp", NaN).prop("name", "a\ud800b");
        frame.send();
    }
    probe.at(NaN).mark("never");
    const moment = probe.at(3);
    moment.correction(2, [NaN, 0], [0, 0]);
    moment.hit(null);
    moment.net({ rtt: NaN, loss: 0.5 });
    moment.counters({ bad: Infinity, good: 1 });
    moment.mark(null, [NaN, 0]);
}

async function crowd() {
    const padding = "x".repeat(setting("PADDING") || 0);
    for (let tick = 1; tick !== setting("TICKS") + 1 && !fs.existsSync(env.STOP_FILE); ++tick) {
        for (const space of env.SPACES ? ["a", "b"] : [""]) {
            const frame = probe.at(tick / 64, space).frame(tick);
            frame.entity(1, [tick, 0]).kind("monster").teleported(tick === 5);
            frame.entity(2, [tick, 1]).predicted(tick < 200).prop("load", `${padding}_${tick}`);
            frame.send();
        }
        console.log(`tick ${tick}`);
        await pause();
    }
}

async function main() {
    probe.now().world({ level: "too early" });
    probe.now().mark("too early");
    console.log(`wanted ${Number(probe.now().wanted)}`);
    const options = {
        ...{ role: "server", name: "game", game: "conformance", build: "b1", up: "y" },
        ...{ tickRate: 64, interpDelay: 0.1, token: env.TOKEN, frameRate: setting("FRAME_RATE") },
        ...{ queueBytes: setting("QUEUE_BYTES"), fileBytes: setting("FILE_BYTES") },
    };
    const port = setting("PORT");
    if (env.FILE) {
        probe.record(options, env.FILE);
    } else {
        probe.dial(options, env.LINK ? `ws://127.0.0.1:${port + 1}` : { port });
    }
    if (env.PLAY === "crowd") {
        probe.at(0).world({ level: "cave" });
        probe.at(0).relevant("p1", [1, 2]);
    }
    while (!env.IMPATIENT && !probe.at(0).wanted) {
        await pause();
    }
    await { values, badValues, crowd }[env.PLAY]();
    console.log(`ending ${probe.error}`);
    if (!env.FORGETS_STOP || env.LINK === "page") {
        await probe.stop();
    }
    if (env.LINK === "page") {
        process.exit(); // The tab closes.
    }
}

main();
