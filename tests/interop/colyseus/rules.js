// What the server and the clients share. Distances are in pixels.
const { schema, t } = require("@colyseus/schema");

const Walker = schema({ kind: t.string(), x: t.float32(), y: t.float32() }, "Walker");
const State = schema({ walkers: t.map(Walker) }, "State");
const Stick = schema({ x: t.float32(), y: t.float32() }, "Stick");

const tickRate = 30;
const speeds = { player: 200, monster: 120 };
const radius = 16;

function walk(walker, stick, speed, seconds) {
    walker.x += stick.x * speed * seconds;
    walker.y += stick.y * speed * seconds;
}

/** A stick for each tick: curves and stops, which depend on the name alone. */
function* wander(name) {
    let seed = [...name].reduce((sum, c) => (sum * 48271 + c.charCodeAt(0) * 7919) % 2147483647, 1);
    const between = (low, high) => {
        seed = (seed * 48271) % 2147483647;
        return low + ((high - low) * seed) / 2147483647;
    };
    const away = { x: 0, y: 0 };
    for (;;) {
        let heading = Math.atan2(-away.y, -away.x) + between(-1.5, 1.5);
        const turn = between(-1.5, 1.5) / tickRate;
        for (let ticks = between(1, 3) * tickRate; ticks > 0; ticks--) {
            heading += turn;
            const stick = { x: Math.cos(heading), y: Math.sin(heading) };
            walk(away, stick, 1, 1);
            yield stick;
        }
        for (let ticks = between(-0.5, 0.8) * tickRate; ticks > 0; ticks--) {
            yield { x: 0, y: 0 };
        }
    }
}

module.exports = { Walker, State, Stick, tickRate, speeds, radius, walk, wander };
