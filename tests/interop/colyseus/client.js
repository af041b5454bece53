// A bot. Colyseus predicts and reconciles its player, and interpolates all else.
// Each line that names `probe` is for Seedscope; each that names `FAULT` plants a bug.
const { Client, Predict } = require("@colyseus/sdk");
const { Probe } = require("../../../netdebug/sdk/seedscope_probe.js");
const { Stick, speeds, radius, walk, wander } = require("./rules.js");

const { GAME_PORT, NAME, FAULT, STUDIO_PORT, SEEDSCOPE_TOKEN } = process.env;
const interpDelay = 0.1;
const playerSpeed = speeds.player * (FAULT === "hidden-speed" ? 1.1 : 1);
const wolfPace = FAULT === "speed" ? 1.1 : 1;

const probe = new Probe();
probe.dial(
    { role: "client", name: NAME, game: "Colyseus example", interpDelay, token: SEEDSCOPE_TOKEN },
    { port: Number(STUDIO_PORT) },
);

function play(room) {
    const predict = Predict.get(room, { mode: "lerp", delay: interpDelay * 1000 });
    predict.attachAll("walkers", { fields: ["x", "y"] });
    const input = room.input({ type: Stick });
    const me = predict.reconciler(room.state.walkers.get(NAME), {
        input,
        fields: ["x", "y"],
        step: ({ dt }, walker, stick) => walk(walker, stick, playerSpeed, dt),
    });
    const sticks = wander(NAME);
    const sprites = new Map();

    /** Moves a sprite as far as its walker has moved since the last frame. */
    function moveSprite(id, walker) {
        const goal = { x: predict.value(walker, "x"), y: predict.value(walker, "y") };
        const sprite = sprites.get(id) || { ...goal, goal };
        const pace = id === "wolf" ? wolfPace : 1;
        sprite.x += (goal.x - sprite.goal.x) * pace;
        sprite.y += (goal.y - sprite.goal.y) * pace;
        sprites.set(id, Object.assign(sprite, { goal }));
        return sprite;
    }

    setInterval(() => {
        const before = { ...me.state };
        const steps = predict.tick(); // Reconciles, if the server has answered.
        if (before.x !== me.state.x || before.y !== me.state.y) {
            probe.now().correction(NAME, before, me.state, input.lastProcessed);
        }
        for (let i = 0; i < steps; i++) {
            Object.assign(input.data, sticks.next().value);
            input.send();
        }

        const probeFrame = probe.now().frame();
        for (const [id, walker] of room.state.walkers) {
            const sprite = moveSprite(id, walker);
            probeFrame.entity(id, sprite).kind(walker.kind).circle(radius).predicted(id === NAME);
        }
        probeFrame.send();
    }, 1000 / 60);
    setInterval(() => probe.now().net({ rtt: room.clock.rtt() / 1000 }), 250);
}

new Client(`ws://127.0.0.1:${GAME_PORT}`).joinOrCreate("arena", { name: NAME }).then((room) => {
    room.onStateChange.once(() => play(room));
    room.onLeave(() => process.exit(1));
});
