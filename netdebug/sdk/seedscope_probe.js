// The Seedscope probe: tells the studio what a game's server or client believes.
// One file for Node 18 or later and for browsers. Copy it into your game.
//
//     const { Probe } = require("./seedscope_probe.js"); // In a page or module: seedscope.Probe.
//     const probe = new Probe();
//     probe.dial({ role: "server", name: "server" });    // The studio, on this machine.
//
//     const frame = probe.now().frame();                 // On every tick.
//     for (const monster of monsters) {
//         frame.entity(monster.id, [monster.x, monster.y]).kind("monster").box(16, 16);
//     }
//     frame.send();
//
// No call waits or throws. `probe.error` says why nothing arrives.

/**
 * @typedef {object} Options
 * @property {"server" | "client"} [role]
 * @property {string} [name]
 * @property {string} [game]
 * @property {string} [build]
 * @property {"y" | "-y" | "z"} [up]
 * @property {number} [tickRate]
 * @property {number} [interpDelay] In seconds.
 * @property {string} [token] The secret that the studio demands.
 * @property {() => number} [clock] Your own clock in seconds, if you report on it.
 * @property {number} [decimals] Of positions, sizes and angles.
 * @property {number} [frameRate] The most frames a second to send for each space.
 * @property {number} [queueBytes] With more than this waiting, frames are dropped.
 * @property {number} [fileBytes] How much of the disk `record` may use.
 *
 * @typedef {string | number | bigint} Id The same on every peer.
 * @typedef {ArrayLike<number> | {x: number, y: number, z?: number}} Vec
 * @typedef {"body" | "hurt" | "attack"} ShapeRole
 *
 * @typedef {object} Link Where lines go.
 * @property {(line: string) => void} write
 * @property {() => number} backlog The bytes that have yet to leave.
 * @property {() => void} end Closes once they have left.
 * @property {() => void} abort
 * @property {(hello: () => string) => boolean} [roll] Of a file: begins a new part if one is due.
 *
 * @typedef {object} LinkEvents
 * @property {(link: Link) => void} opened
 * @property {(text: string) => void} received
 * @property {(error?: unknown) => void} closed
 */

/* global globalThis, WebSocket */

// A block, so that a page that loads this as a plain script gains only the name `seedscope`.
{

const inNode = typeof process === "object" && Boolean(process.versions && process.versions.node);
const defaults = { decimals: 4, frameRate: 0, queueBytes: 8 << 20, fileBytes: 64 << 20 };
const milliseconds = { redial: 250, patience: 3000, quiet: 1000, farewell: 200 };

// ---- Values. One that a studio would refuse becomes undefined, which JSON leaves out. -----------

/** @param {unknown} value */
const number = (value) =>
    typeof value === "number" && Math.abs(value) <= 1e15 ? value : undefined;

/** @param {unknown} value */
const whole = (value) => (Number.isInteger(value) ? number(value) : undefined);

/** @param {unknown} value */
const text = (value) =>
    ["string", "number", "bigint"].includes(typeof value)
        ? String(value).replace(/\p{Surrogate}/gu, "\ufffd")
        : undefined;

/** @param {unknown} value */
const id = (value) => (whole(value) === undefined ? text(value) || undefined : whole(value));

/** @type {(value: unknown, scale: number) => number | undefined} */
const rounded = (value, scale) =>
    number(value) === undefined ? undefined : Math.round(Number(value) * scale) / scale;

/** @type {(value: any, scale: number) => (number | undefined)[] | undefined} */
const vec = (value, scale) => {
    const { x, y, z } = value || {};
    const axes = value && value.length ? [value[0], value[1], value[2]] : [x, y, z];
    const result = axes.slice(0, axes[2] === undefined ? 2 : 3).map((a) => rounded(a, scale));
    return result.includes(undefined) ? undefined : result;
};

/** @type {(...values: unknown[]) => boolean} */
const present = (...values) => !values.includes(undefined);

/** @param {object} message */
const lineOf = (message) => `${JSON.stringify(message)}\n`;

// ---- What a game calls --------------------------------------------------------------------------

/** Say everything on every frame: the probe leaves out what the studio has already heard. */
class Entity {
    /** @param {Id} name @param {Vec | undefined} position @param {number} scale */
    constructor(name, position, scale) {
        this.scale = scale;
        /** @type {Record<string, unknown>} */
        this.fields = { id: id(name), p: vec(position, scale) };
        /** What holds until it is sent again. */
        this.traits = {
            kind: "",
            mode: "interpolated",
            shapes: /** @type {object[]} */ ([]),
            props: /** @type {Record<string, unknown>} */ ({}),
        };
    }

    /** @param {string} kind */
    kind(kind) {
        this.traits.kind = text(kind) || "";
        return this;
    }

    /** @param {Vec} velocity */
    velocity(velocity) {
        this.fields.v = vec(velocity, this.scale);
        return this;
    }

    /** @param {number} radians */
    rotation(radians) {
        this.fields.r = rounded(radians, this.scale);
        return this;
    }

    predicted(predicted = true) {
        this.traits.mode = predicted ? "predicted" : "interpolated";
        return this;
    }

    teleported(teleported = true) {
        this.fields.teleport = teleported ? true : undefined;
        return this;
    }

    /** @param {number} width @param {number} height @param {ShapeRole} [role]
     *  @param {Vec} [offset] */
    box(width, height, role, offset) {
        return this.shape("box", vec([width, height], this.scale), role, offset);
    }

    /** @param {number} radius @param {ShapeRole} [role] @param {Vec} [offset] */
    circle(radius, role, offset) {
        return this.shape("circle", rounded(radius, this.scale), role, offset);
    }

    /** @param {string} name @param {number | string | boolean} value */
    prop(name, value) {
        const plain = typeof value === "number" ? number(value) : text(value);
        this.traits.props[text(name) || ""] = typeof value === "boolean" ? value : plain;
        return this;
    }

    /** @private @param {string} form @param {unknown} size @param {ShapeRole} [role]
     *  @param {Vec} [offset] */
    shape(form, size, role, offset) {
        const shift = vec(offset, this.scale);
        if (present(size) && (shift || !offset)) {
            this.traits.shapes.push({ [form]: size, offset: shift, role: text(role) || "body" });
        }
        return this;
    }
}

/** The entities of one instant. */
class Frame {
    /** @param {Moment} moment @param {number | undefined} tick @param {boolean} partial */
    constructor(moment, tick, partial) {
        this.moment = moment;
        this.tick = whole(tick);
        this.partial = partial;
        /** False if the frame will not be sent. Adding to it is then harmless. */
        this.wanted = moment.wanted;
        /** @type {Entity[]} */
        this.entities = [];
    }

    /** @param {Id} id @param {Vec} position */
    entity(id, position) {
        const entity = new Entity(id, this.wanted ? position : undefined, this.moment.scale);
        this.entities.push(entity);
        return entity;
    }

    send() {
        const { stream, space, t, wanted } = this.moment;
        if (this.wanted && wanted) {
            stream.guarded(() => stream.frame(space, t, this));
        }
        this.wanted = false;
    }
}

/** A time and a space to report in. */
class Moment {
    /** @param {Stream} stream @param {number} t @param {string} space */
    constructor(stream, t, space) {
        this.stream = stream;
        this.t = t;
        this.space = space;
        this.scale = stream.scale;
    }

    /** Whether a studio wants this space: test it before gathering anything costly. */
    get wanted() {
        return this.stream.wants(this.space) && present(number(this.t));
    }

    /** An entity left out of a frame is gone.
     *  @param {number} [tick] */
    frame(tick) {
        return new Frame(this, tick, false);
    }

    /** An entity left out of a partial frame stays.
     *  @param {number} [tick] */
    partialFrame(tick) {
        return new Frame(this, tick, true);
    }

    /** @param {Id} entity @param {Vec} from @param {Vec} to @param {number} [sequence] */
    correction(entity, from, to, sequence) {
        this.post("correction", () => {
            const moved = { id: id(entity), from: this.vec(from), to: this.vec(to) };
            return present(...Object.values(moved)) && { ...moved, seq: whole(sequence) };
        });
    }

    /** A client's claim, or with `accepted` the server's verdict under the same id.
     *  @param {{id: Id, by: Id, target: Id, accepted?: boolean, rewoundTo?: number}} hit */
    hit(hit) {
        this.post("hit", () => {
            const claim = { id: id(hit.id), by: id(hit.by), target: id(hit.target) };
            const verdict = { accepted: hit.accepted, rewound_to: number(hit.rewoundTo) };
            return present(...Object.values(claim)) && { ...claim, ...verdict };
        });
    }

    /** @param {{rtt?: number, loss?: number, bytesIn?: number, bytesOut?: number,
     *           snapshot?: "ok" | "late" | "lost"}} net */
    net(net) {
        this.post("net", () => ({
            rtt: number(net.rtt),
            loss: number(net.loss),
            bytes_in: number(net.bytesIn),
            bytes_out: number(net.bytesOut),
            snapshot: text(net.snapshot),
        }));
    }

    /** @param {Record<string, number>} counters */
    counters(counters) {
        this.post("counters", () => {
            const pairs = Object.entries(counters).map(([k, v]) => [text(k), number(v)]);
            return { values: Object.fromEntries(pairs) };
        });
    }

    /** Replaces what the channel showed.
     *  @param {string} channel
     *  @param {{lines?: Vec[][], labels?: {position: Vec, text: string}[]}} drawing */
    draw(channel, drawing) {
        this.post("draw", () => ({
            channel: text(channel) || "",
            lines: (drawing.lines || []).map((l) => l.map((p) => this.vec(p)).filter(Boolean)),
            labels: (drawing.labels || [])
                .map((label) => ({ p: this.vec(label.position), text: text(label.text) || "" }))
                .filter((label) => label.p),
        }));
    }

    /** @param {string} note @param {Vec} [position] @param {string} [base64Png] */
    mark(note, position, base64Png) {
        this.post("mark", () => ({
            text: text(note) || "",
            p: this.vec(position),
            image: text(base64Png),
        }));
    }

    suspend() {
        this.post("suspend", () => ({}));
    }

    resume() {
        this.post("resume", () => ({}));
    }

    /** Kept for a studio that attaches later, so report it whether or not one listens.
     *  @param {{level?: string, recipe?: string, digest?: string, seed?: Id, rows?: string[],
     *           legend?: Record<string, {name: string, walkable: boolean}>,
     *           tileSize?: number, origin?: Vec}} world */
    world(world) {
        const gridOf = (/** @type {string[]} */ rows) => {
            const size = { width: rows[0].length, height: rows.length };
            return { name: "tiles", kind: "grid", ...size, rows, legend: world.legend };
        };
        const fields = () => ({
            level: text(world.level),
            recipe: text(world.recipe),
            digest: text(world.digest),
            seed: text(world.seed),
            tile_size: number(world.tileSize),
            origin: this.vec(world.origin),
            grid: world.rows && world.rows.length ? gridOf(world.rows) : undefined,
        });
        this.post("world", fields, "world");
    }

    /** Kept like `world`.
     *  @param {string} client @param {Iterable<Id>} ids */
    relevant(client, ids) {
        const name = text(client) || "";
        const fields = () => ({ client: name, ids: [...ids].map(id).filter((i) => present(i)) });
        this.post("relevant", fields, `relevant ${name}`);
    }

    /** The space has ended or was left: its entities are gone, and the probe forgets it. */
    close() {
        this.post("frame", () => ({ e: [] }));
        this.stream.spaces.delete(this.space);
    }

    /** @private @param {Vec | undefined} value */
    vec(value) {
        return vec(value, this.scale);
    }

    /** @private @param {string} type @param {() => object | false} gather
     *  @param {string} [keptAs] */
    post(type, gather, keptAs) {
        if (keptAs ? this.stream.running && present(number(this.t)) : this.wanted) {
            this.stream.guarded(() => {
                const fields = gather();
                if (fields) {
                    this.stream.post(this.space, this.t, type, fields, keptAs);
                }
            });
        }
    }
}

/** Off until `dial` or `record`. */
class Probe {
    constructor() {
        /** @private */
        this.origin = performance.now();
        /** @private */
        this.stream = new Stream({}, () => 0);
        /** @private */
        this.finish = async () => {};
    }

    /** Why the last call, write or report failed, or "". */
    get error() {
        return this.stream.error;
    }

    /** Keeps calling a studio that listens, now or later: over TCP in Node, and over WebSocket
     *  in a browser or when given a URL.
     *  @param {Options} options
     *  @param {{host?: string, port?: number} | string} [studio] Or "ws://127.0.0.1:7472". */
    dial(options, studio) {
        const place = typeof studio === "string" ? {} : studio || {};
        const { host = "127.0.0.1", port = inNode ? 7471 : 7472 } = place;
        this.start(options, true, (events) => {
            if (!inNode) {
                const url = typeof studio === "string" ? studio : `ws://${host}:${port}`;
                return dialFromPage(url, events);
            }
            return typeof studio === "string"
                ? dialWebSocket(studio, events)
                : dialTcp(host, port, events);
        });
    }

    /** Writes the newest part of the stream to a file instead. Node only.
     *  @param {Options} options @param {string} path */
    record(options, path) {
        this.start({ ...options, token: undefined }, false, (events) =>
            openFile(path, this.stream.options.fileBytes, events),
        );
    }

    /** Gives what is still queued a fifth of a second to leave. */
    stop() {
        return this.finish();
    }

    /** Seconds on `options.clock`, or else since the probe was made. */
    time() {
        const { clock } = this.stream.options;
        return Number(clock ? this.stream.guarded(clock) : this.elapsed());
    }

    /** @param {string} [space] */
    now(space) {
        return this.at(this.time(), space);
    }

    /** @param {number} t @param {string} [space] */
    at(t, space) {
        this.stream.latest = present(number(t)) ? t : this.stream.latest;
        this.stream.active = true;
        return new Moment(this.stream, t, text(space) || "");
    }

    /** @private */
    elapsed() {
        return Math.round((performance.now() - this.origin) * 1e3) / 1e6;
    }

    /** @private @param {Options} options @param {boolean} redials
     *  @param {(events: LinkEvents) => Link} connect */
    start(options, redials, connect) {
        this.stop();
        this.stream = new Stream(options, () => this.time());
        const caller = new Caller(this.stream, redials, connect);
        this.finish = () => caller.stop();
    }
}

// ---- The stream ---------------------------------------------------------------------------------

/** What the studio has heard and missed of one space. */
class Space {
    /** @param {string} name */
    constructor(name) {
        this.name = name;
        /** The last `world`, and each client's `relevant`.
         *  @type {Map<string, {type: string, fields: object}>} */
        this.kept = new Map();
        /** Each entity's traits as JSON, or null if it was left out.
         *  @type {Map<unknown, string[] | null>} */
        this.heard = new Map();
        this.introduced = false;
        /** @type {{t: number, frames: number} | undefined} */
        this.gap = undefined;
        this.slot = NaN;
    }

    /** A trait that was set is said again even if it has since been cleared. */
    forget() {
        for (const [entity, heard] of this.heard) {
            const stale = blankTraits.map((blank, i) => (heard && heard[i] !== blank ? "" : blank));
            this.heard.set(entity, stale);
        }
        this.introduced = false;
    }
}

const blankTraits = Object.values(new Entity(0, undefined, 1).traits).map((trait) =>
    JSON.stringify(trait),
);

/** Turns reports into lines. */
class Stream {
    /** @param {Options} options @param {() => number} clock */
    constructor(options, clock) {
        const given = Object.entries(options || {}).filter(([, value]) => present(value));
        /** @type {Options & typeof defaults} */
        this.options = { ...defaults, ...Object.fromEntries(given) };
        this.scale = 10 ** Math.min(Math.max(whole(this.options.decimals) || 0, 0), 9);
        this.clock = clock;
        this.run = String(Date.now());
        this.running = false;
        this.active = false;
        this.latest = 0;
        this.error = "";
        this.input = "";
        /** @type {Link | undefined} */
        this.link = undefined;
        /** @type {string[] | undefined} */
        this.watched = undefined;
        /** @type {Map<string, Space>} */
        this.spaces = new Map();
    }

    /** @template T @param {() => T} work */
    guarded(work) {
        try {
            return work();
        } catch (error) {
            this.error = String(error);
            return undefined;
        }
    }

    /** @param {string} space */
    wants(space) {
        return Boolean(this.link) && (!this.watched || !space || this.watched.includes(space));
    }

    hello() {
        const { role, name, game, build, up, tickRate, interpDelay } = this.options;
        const side = role === "server" ? role : "client";
        return lineOf({
            type: "hello",
            v: 1,
            pong: this.link && this.link.roll ? undefined : true,
            role: side,
            name: text(name) || side,
            game: text(game),
            build: text(build),
            up: text(up),
            epoch: number(Date.now() / 1000 - this.clock()),
            tick_rate: number(tickRate),
            interp_delay: number(interpDelay),
            run: this.run,
        });
    }

    /** @param {Link} link */
    greet(link) {
        this.link = link;
        this.watched = undefined;
        this.input = this.error = "";
        if (this.options.token) {
            this.write({ type: "auth", token: text(this.options.token) });
        }
        link.write(this.hello());
        for (const space of this.spaces.values()) {
            space.gap = undefined;
            space.forget();
        }
        this.catchUp();
    }

    /** @param {string} input What the studio sent. */
    receive(input) {
        const lines = (this.input + input).split("\n");
        this.input = (lines.pop() || "").slice(0, 1 << 16);
        for (const line of lines.filter((line) => line.trim())) {
            this.guarded(() => this.obey(JSON.parse(line)));
        }
    }

    /** @param {{type: string, n: number, spaces: string[]}} request */
    obey(request) {
        if (request.type === "ping" && !this.overflows(2)) {
            this.write({ type: "pong", n: request.n, t: this.clock() });
        } else if (request.type === "watch") {
            const unwatched = [...this.spaces.values()].filter(({ name }) => !this.wants(name));
            this.watched = [...request.spaces];
            unwatched.filter(({ name }) => this.wants(name)).forEach((space) => space.forget());
        }
    }

    /** Says what would otherwise wait for each space's next report. */
    catchUp(atAnyCost = false) {
        this.spaces.forEach((space) => this.settle(space, this.latest, atAnyCost));
    }

    /** @param {string} name @param {number} t @param {string} type @param {object} fields
     *  @param {string} [keptAs] */
    post(name, t, type, fields, keptAs) {
        const space = this.space(name);
        // Every `world` goes out, so that a studio that watches one space can offer the others.
        if ((type === "world" ? this.link : this.wants(name)) && this.admit(space, t, false)) {
            this.writeIn(space, t, type, fields);
        }
        if (keptAs) {
            space.kept.set(keptAs, { type, fields: JSON.parse(JSON.stringify(fields)) });
        }
    }

    /** @param {string} name @param {number} t @param {Frame} frame */
    frame(name, t, { entities, tick, partial }) {
        const space = this.space(name);
        const slot = Math.floor(t * this.options.frameRate);
        const surplus = this.options.frameRate > 0 && slot === space.slot && !partial;
        if (surplus && !entities.some(({ fields }) => fields.teleport)) {
            return;
        }
        space.slot = partial ? space.slot : slot;
        if (!this.admit(space, t, true)) {
            return;
        }
        const before = space.heard;
        space.heard = partial ? before : new Map();
        const e = [];
        const leftOut = [];
        for (const { fields, traits } of entities) {
            const heard = before.get(fields.id);
            if (present(fields.id, fields.p)) {
                const spelt = Object.entries(traits).map(([key, trait], i) => {
                    const json = JSON.stringify(trait);
                    if (json !== (heard || blankTraits)[i]) {
                        fields[key] = trait;
                    }
                    return json;
                });
                space.heard.set(fields.id, spelt);
                e.push(fields);
            } else {
                space.heard.set(fields.id, null);
                if (heard !== null) {
                    leftOut.push(JSON.stringify(present(fields.id) ? fields.id : ""));
                }
            }
        }
        this.writeIn(space, t, "frame", { tick, partial: partial || undefined, e });
        if (leftOut.length > 0) {
            const note = `Left out for want of an id or a finite position:  ${leftOut}`;
            this.writeIn(space, t, "mark", { text: note });
        }
    }

    /** @private @param {string} name */
    space(name) {
        const space = this.spaces.get(name) || new Space(name);
        this.spaces.set(name, space);
        return space;
    }

    /** @private @param {number} share Of `queueBytes`. */
    overflows(share) {
        return !this.link || this.link.backlog() > share * this.options.queueBytes;
    }

    /** Whether a report has room. Events are few and tell more, so they have twice as much.
     *  @private @param {Space} space @param {number} t @param {boolean} isFrame */
    admit(space, t, isFrame) {
        if (this.link && this.link.roll && this.link.roll(() => this.hello())) {
            this.spaces.forEach((each) => each.forget());
        }
        this.settle(space, t, false);
        const fits = isFrame ? !space.gap && !this.overflows(1) : !this.overflows(2);
        if (!fits || space.gap) {
            space.gap = { t, frames: (space.gap ? space.gap.frames : 0) + Number(isFrame) };
        }
        return fits;
    }

    /** Ends a gap once half the queue is free, and repeats what is kept if the studio needs it.
     *  @private @param {Space} space @param {number} t @param {boolean} atAnyCost */
    settle(space, t, atAnyCost) {
        if (space.gap && (atAnyCost || !this.overflows(0.5))) {
            this.writeIn(space, space.gap.t, "gap", { frames: space.gap.frames });
            space.gap = undefined;
            space.forget();
        }
        if (!space.introduced) {
            space.introduced = true;
            for (const { type, fields } of space.kept.values()) {
                if (type === "world" || this.wants(space.name)) {
                    this.writeIn(space, t, type, fields);
                }
            }
        }
    }

    /** @private @param {Space} space @param {number} t @param {string} type
     *  @param {object} fields */
    writeIn(space, t, type, fields) {
        this.write({ type, t, space: space.name || undefined, ...fields });
    }

    /** @private @param {object} message */
    write(message) {
        if (this.link) {
            this.link.write(lineOf(message));
        }
    }
}

// ---- Links --------------------------------------------------------------------------------------

/** Keeps a stream linked, without keeping a Node process alive. */
class Caller {
    /** @param {Stream} stream @param {boolean} redials
     *  @param {(events: LinkEvents) => Link} connect */
    constructor(stream, redials, connect) {
        this.stream = stream;
        this.redials = redials;
        this.connect = connect;
        /** @type {Link | undefined} */
        this.link = undefined;
        this.closed = Promise.resolve();
        this.calledAt = this.activeAt = 0;
        this.onExit = () => void this.stop();
        this.timer = setInterval(() => stream.guarded(() => this.tend()), milliseconds.redial);
        if (inNode) {
            this.timer.unref();
            process.once("beforeExit", this.onExit);
        }
        stream.running = true;
        stream.guarded(() => this.call());
    }

    call() {
        const { stream } = this;
        this.calledAt = this.activeAt = performance.now();
        let hungUp = () => {};
        const closed = new Promise((resolve) => (hungUp = () => resolve(undefined)));
        const link = this.connect({
            opened: (opened) => stream.running && stream.guarded(() => stream.greet(opened)),
            received: (input) => stream.receive(input),
            closed: (error) => {
                if (this.link === link) {
                    stream.error = String(error || "the studio ended, or wants another token");
                    this.link = stream.link = undefined;
                }
                hungUp();
            },
        });
        this.link = link;
        this.closed = closed;
    }

    tend() {
        const { stream, link } = this;
        const now = performance.now();
        this.activeAt = stream.active ? now : this.activeAt;
        stream.active = false;
        if (!link) {
            return this.redials ? this.call() : undefined;
        }
        // Node lives on for a call or a write that hangs, even if the game has ended.
        const hangs = inNode && this.redials && (!stream.link || link.backlog() > 0);
        const unanswered = !stream.link && now > this.calledAt + milliseconds.patience;
        if (unanswered || (hangs && now > this.activeAt + milliseconds.quiet)) {
            return link.abort();
        }
        return stream.catchUp();
    }

    async stop() {
        const { stream, link } = this;
        clearInterval(this.timer);
        if (inNode) {
            process.off("beforeExit", this.onExit);
        }
        stream.guarded(() => stream.catchUp(true));
        const greeted = Boolean(stream.link);
        stream.running = false;
        this.link = stream.link = undefined;
        if (link) {
            greeted ? link.end() : link.abort();
            let timer;
            const late = new Promise((done) => (timer = setTimeout(done, milliseconds.farewell)));
            await Promise.race([this.closed, late]);
            clearTimeout(timer);
            link.abort();
        }
        await (this.redials ? undefined : this.closed); // A file is always completed.
    }
}

/** By a name that bundlers do not follow.
 *  @param {string} name */
const builtIn = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

/** @type {(url: string, events: LinkEvents) => Link} */
const dialFromPage = (url, events) => {
    const socket = new WebSocket(url);
    /** @type {Link} */
    const link = {
        write: (line) => socket.readyState === socket.OPEN && socket.send(line),
        backlog: () => socket.bufferedAmount,
        end: () => socket.close(),
        abort: () => socket.close(),
    };
    socket.onopen = () => events.opened(link);
    socket.onmessage = ({ data }) => events.received(`${data}\n`);
    socket.onerror = () => events.closed(`cannot reach ${url}. Is this origin allowed?`);
    socket.onclose = () => events.closed();
    return link;
};

/** @typedef {import("node:net").Socket} Socket */

/** @param {string} host @param {number} port @param {LinkEvents} events
 *  @param {(socket: Socket, link: Link) => void} [upgrade] Takes over the connected socket. */
const dialTcp = (host, port, events, upgrade) => {
    /** @type {Socket | undefined} */
    let socket;
    let aborted = false;
    /** @type {Link} */
    const link = {
        write: (line) => socket && socket.write(line),
        backlog: () => (socket ? socket.writableLength : 0),
        end: () => socket && socket.end(),
        abort: () => (socket ? socket.destroy() : (aborted = true)),
    };
    const call = (/** @type {typeof import("node:net")} */ net) => {
        const made = (socket = net.connect({ host, port, noDelay: true }).unref());
        made.on("error", events.closed).on("close", () => events.closed());
        made.on("connect", () => {
            if (upgrade) {
                return upgrade(made, link);
            }
            made.setEncoding("utf8").on("data", events.received);
            return events.opened(link);
        });
    };
    builtIn("node:net")
        .then((net) => (aborted ? events.closed() : call(net)))
        .catch(events.closed);
    return link;
};

/** Node 18 has no WebSocket, and that of later versions keeps the process alive.
 *  @type {(url: string, events: LinkEvents) => Link} */
const dialWebSocket = (url, events) => {
    const { protocol, host, hostname, port, pathname } = new URL(url);
    if (protocol !== "ws:") {
        throw new Error(`cannot dial ${url}: give a URL such as ws://127.0.0.1:7472`);
    }
    const opcodes = { text: 1, close: 8, ping: 9, pong: 10 };
    const noise = (/** @type {number} */ size) => Buffer.alloc(size).map(() => Math.random() * 256);
    return dialTcp(hostname.replace(/[[\]]/g, ""), Number(port) || 80, events, (socket, link) => {
        const send = (/** @type {number} */ opcode, /** @type {Buffer} */ body) => {
            const extra = body.length < 126 ? 0 : body.length < 1 << 16 ? 2 : 8;
            const head = Buffer.alloc(2 + extra);
            head[0] = 0x80 | opcode;
            head[1] = 0x80 | (extra === 0 ? body.length : extra === 2 ? 126 : 127);
            if (extra > 0) {
                const size = Math.min(extra, 4);
                head.writeUIntBE(body.length, head.length - size, size);
            }
            const mask = noise(4);
            for (let i = 0; i < body.length; ++i) {
                body[i] ^= mask[i & 3];
            }
            return socket.writable && socket.write(Buffer.concat([head, mask, body]));
        };
        link.write = (line) => send(opcodes.text, Buffer.from(line));
        link.end = () => send(opcodes.close, Buffer.from([3, 232])); // 1000: a normal end.

        let input = Buffer.alloc(0);
        let upgraded = false;
        socket.on("data", (bytes) => {
            input = Buffer.concat([input, bytes]);
            if (!upgraded && input.includes("\r\n\r\n")) {
                const status = input.toString("latin1", 0, input.indexOf("\r\n"));
                if (!status.includes(" 101")) {
                    return socket.destroy(new Error(`${url} answered ${status}`));
                }
                input = input.subarray(input.indexOf("\r\n\r\n") + 4);
                upgraded = true;
                events.opened(link);
            }
            while (upgraded && input.length >= (input[1] < 126 ? 2 : 4)) {
                const [start, size] = input[1] < 126 ? [2, input[1]] : [4, input.readUInt16BE(2)];
                const opcode = input[0] & 15;
                if (opcode === opcodes.close || input[1] > 126) {
                    return socket.end();
                }
                if (input.length < start + size) {
                    break;
                }
                const body = input.subarray(start, start + size);
                input = input.subarray(start + size);
                opcode === opcodes.ping ? send(opcodes.pong, body) : events.received(`${body}\n`);
            }
            return input.length > 1 << 17 && socket.destroy();
        });
        socket.write(
            `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\nUpgrade: websocket\r\n` +
                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
                `Sec-WebSocket-Key: ${Buffer.from(noise(16)).toString("base64")}\r\n\r\n`,
        );
    });
};

/** Lines go to the file and to a spare that began later. When the spare holds a third of
 *  `fileBytes` it replaces the file, which is so a whole stream at every moment.
 *  @type {(path: string, fileBytes: number, events: LinkEvents) => Link} */
const openFile = (path, fileBytes, events) => {
    const spare = `${path}.next`;
    let work = builtIn("node:fs/promises");
    let backlog = 0;
    let filled = 0;
    /** @type {string[]} */
    let batch = [];
    /** @param {(fs: typeof import("node:fs/promises")) => Promise<unknown>} step */
    const then = (step) => {
        work = work.then((fs) => step(fs).then(() => fs));
        work.catch((error) => events.closed(`cannot write ${path}: ${error.message}`));
    };
    /** @type {Link} */
    const link = {
        write(line) {
            const lines = batch;
            backlog += Buffer.byteLength(line);
            filled += Buffer.byteLength(line);
            if (lines.push(line) === 1) {
                then(async (fs) => {
                    const bytes = Buffer.from(lines.splice(0).join(""));
                    await Promise.all([path, spare].map((file) => fs.appendFile(file, bytes)));
                    backlog -= bytes.length;
                });
            }
        },
        roll(hello) {
            if (filled < fileBytes / 3) {
                return false;
            }
            filled = 0;
            batch = [];
            then(async (fs) => {
                await fs.rename(spare, path);
                await fs.writeFile(spare, hello());
            });
            return true;
        },
        backlog: () => backlog,
        end: () => then((fs) => fs.rm(spare).then(() => events.closed())),
        abort: () => {},
    };
    then((fs) => Promise.all([path, spare].map((file) => fs.writeFile(file, ""))));
    events.opened(link);
    return link;
};

Object.assign(globalThis, { seedscope: { Probe } });
if (typeof module === "object") {
    module.exports = { Probe };
}

}
