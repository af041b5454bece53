// Starts the example games: a server and the clients p1 and p2, each a process.
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const net = require("node:net");
const path = require("node:path");
const readline = require("node:readline");
const { openUdp, relay } = require("./relay.js");

const build = path.resolve(__dirname, "../../build");
const modules = path.join(build, "interop/node_modules");

async function portFreedBy(socket) {
    const { port } = socket.address();
    await new Promise((resolve) => socket.close(resolve));
    return port;
}

async function openTcp() {
    const server = net.createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    return server;
}

const games = {
    colyseus: {
        command: (role) => [process.execPath, path.join(__dirname, "colyseus", `${role}.js`)],
        open: openTcp,
        route: (port) => port, // The server simulates the latency.
        versions: () =>
            Object.keys(require("./colyseus/package.json").dependencies)
                .map((name) => `${name} ${require(`${modules}/${name}/package.json`).version}`)
                .concat(`Node ${process.versions.node}`)
                .join(", "),
    },
    godot: {
        command: () => ["godot3-server", "--path", path.join(__dirname, "godot")],
        open: openUdp,
        route: relay,
        versions: () => `Godot ${spawnSync("godot3-server", ["--version"]).stdout}`.trim(),
    },
};

/** Runs a program until `signal`. `said` resolves to the first match of `cue` in its output. */
function launch([program, ...args], { env, cue, echo, signal }) {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: "pipe" });
    const kill = () => child.kill();
    signal.addEventListener("abort", kill);
    process.on("exit", kill);
    child.on("close", () => process.off("exit", kill));
    const output = [];
    const ended = once(child, "close").then(([status]) => ({ status, output: output.join("\n") }));
    const said = new Promise((resolve) => {
        for (const input of [child.stdout, child.stderr]) {
            readline.createInterface({ input }).on("line", (line) => {
                output.push(line);
                if (cue && cue.test(line)) {
                    resolve(line.match(cue));
                } else if (echo && line.trim()) {
                    console.log(`${env.NAME}: ${line}`);
                }
            });
        }
    });
    return { said, ended };
}

/** Plays until `signal`, with the fault in p1 only. Rejects if a process ends before that. */
async function play(name, { studio, fault = "", echo, ...link }, signal) {
    const game = games[name];
    const start = (role, env) => {
        const shared = { NODE_PATH: modules, STUDIO_PORT: studio, LATENCY: link.latency };
        const options = { env: { ...shared, ...env }, cue: /^ready$/, echo, signal };
        const { said, ended } = launch(game.command(role), options);
        const checked = ended.then(({ status, output }) => {
            if (!signal.aborted) {
                throw new Error(`${name}'s ${env.NAME} ended with status ${status}:\n${output}`);
            }
        });
        return { said, checked };
    };
    const port = await portFreedBy(await game.open());
    const server = start("server", { NAME: "server", GAME_PORT: port });
    await Promise.race([server.said, server.checked]);
    const running = [server.checked];
    for (const [NAME, FAULT] of signal.aborted ? [] : [["p1", fault], ["p2", ""]]) {
        const GAME_PORT = await game.route(port, link, signal);
        running.push(start("client", { NAME, FAULT, GAME_PORT }).checked);
    }
    await Promise.all(running);
}

module.exports = { build, games, launch, play };
