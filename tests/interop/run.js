// `./dev interop`: plays the example games into the real recorder and checks the diagnosis, or
// plays one of them for a studio.
const assert = require("node:assert");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { parseArgs } = require("node:util");
const { build, games, launch, play } = require("./games.js");

const usage = `Usage: ./dev interop [PATTERN]
       ./dev interop play colyseus|godot [--fault speed|hidden-speed] [--latency MS]
                                         [--studio PORT] [--seconds N]`;
const seedscope = path.join(build, "bin/seedscope");
const secondsEach = 20;
const usualLatency = 120;
const faults = ["speed", "hidden-speed"];

const scenarios = Object.keys(games).flatMap((game) => [
    ...[0, usualLatency, 300].map((latency) => ({ game, name: `healthy-${latency}`, latency })),
    ...faults.map((fault) => ({ game, name: fault, fault, latency: usualLatency })),
]);
scenarios.push({ game: "godot", name: "healthy-poor", latency: 160, jitter: 30, loss: 0.03 });

const titleOf = ({ game, name }) => `${game}-${name}`;

class UsageError extends Error {}

async function record(scenario, file) {
    const stop = new AbortController();
    const command = ["record", "--listen", "0", "--seconds", secondsEach, "-o", file];
    const cue = /^listening on 127\.0\.0\.1:(\d+)/;
    const recorder = launch([seedscope, ...command], { cue, signal: stop.signal });
    const game = recorder.said.then(([, studio]) =>
        play(scenario.game, { ...scenario, studio }, stop.signal),
    );
    try {
        const { status, output } = await Promise.race([recorder.ended, game]);
        assert.equal(status, 0, `seedscope record failed:\n${output}`);
    } finally {
        stop.abort();
    }
}

/** What was found, in a few words. Throws unless that is what was planted. */
function judge({ game, fault, latency }, file) {
    const { status, stdout, stderr } = spawnSync(seedscope, ["diagnose", file, "--json"]);
    assert.ok(status === 0 || status === 1, `seedscope diagnose failed:\n${stderr}`);
    const { peers, findings } = JSON.parse(stdout);
    const found = findings.map(({ cause, summary }) => `${cause}: ${summary}`).join("; ");

    const lags = peers.filter(({ role }) => role === "client").map(({ lag }) => lag * 1000);
    const least = latency / 2 + 50; // Half the round trip, and the better part of the buffer.
    assert.ok(
        lags.length === 2 && lags.every((lag) => lag > least && lag < least + 200),
        `expected two clients that lag by ${least} to ${least + 200} ms, not [${lags}]`,
    );
    assert.equal(findings.length, fault ? 1 : 0, found || "found nothing");
    assert.equal(status, findings.length, `the exit status is ${status}`);
    if (!fault) {
        return `no finding; lags of ${lags.map(Math.round).join(" and ")} ms`;
    }
    const [{ cause, peer, entities, value }] = findings;
    const culprit = game === "colyseus" && fault === "speed" ? "wolf" : "p1";
    assert.deepEqual([cause, peer, entities], ["speed-mismatch", "p1", [culprit]], found);
    assert.ok(Math.abs(value - 1.1) < 0.02, `the value is ${value}: ${found}`);
    return `${found} (${value.toFixed(3)})`;
}

async function check(pattern = "") {
    const chosen = scenarios.filter((scenario) => titleOf(scenario).includes(pattern));
    if (chosen.length === 0) {
        throw new UsageError(`'${pattern}' is in none of ${scenarios.map(titleOf).join(", ")}`);
    }
    new Set(chosen.map(({ game }) => game)).forEach((game) => console.log(games[game].versions()));
    let failures = 0;
    for (const scenario of chosen) {
        const file = path.join(build, "interop", `${titleOf(scenario)}.seedcap`);
        fs.rmSync(file, { force: true });
        try {
            await record(scenario, file);
            console.log(`ok      ${titleOf(scenario).padEnd(22)} ${judge(scenario, file)}`);
        } catch (error) {
            console.log(`FAILED  ${titleOf(scenario).padEnd(22)} ${error.message}`);
            failures++;
        }
    }
    console.log(`${failures} of ${chosen.length} failed. The recordings are in ${build}/interop.`);
    process.exitCode = failures > 0 ? 1 : 0;
}

async function playForStudio(game, values) {
    const number = (option, fallback, least, most) => {
        const value = option in values ? Number(values[option]) : fallback;
        if (option in values && !(Number.isInteger(value) && value >= least && value <= most)) {
            throw new UsageError(`--${option} takes a whole number from ${least} to ${most}`);
        }
        return value;
    };
    const { fault } = values;
    if (!Object.keys(games).includes(game) || (fault !== undefined && !faults.includes(fault))) {
        throw new UsageError("there is no such game or fault");
    }
    const studio = number("studio", 7471, 1, 65535);
    const latency = number("latency", usualLatency, 0, 2000);
    const seconds = number("seconds", undefined, 1, 86400);

    console.log(games[game].versions());
    console.log(`Reporting to whatever listens on 127.0.0.1:${studio}. Ctrl+C ends the game.`);
    const stop = new AbortController();
    process.once("SIGINT", () => stop.abort());
    if (seconds) {
        setTimeout(() => stop.abort(), seconds * 1000).unref();
    }
    await play(game, { studio, fault, latency, echo: true }, stop.signal).finally(() =>
        stop.abort(),
    );
}

async function main() {
    const names = ["fault", "latency", "studio", "seconds"];
    const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (positionals[0] === "play" && positionals.length === 2) {
        await playForStudio(positionals[1], values);
    } else if (positionals.length <= 1 && Object.keys(values).length === 0) {
        await check(positionals[0]);
    } else {
        throw new UsageError("give a pattern, or 'play' and a game");
    }
}

process.once("SIGTERM", () => process.exit(1)); // Exiting ends the children; dying would not.
main().catch((error) => {
    const misused = error instanceof UsageError || /^ERR_PARSE_ARGS/.test(error.code);
    console.error(`./dev interop: ${error.message}${misused ? `\n${usage}` : ""}`);
    process.exitCode = misused ? 2 : 1;
});
