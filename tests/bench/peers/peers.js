// Answers each line "NAME A [B]" with the mean seconds that a peer takes for one dungeon. It stays
// alive between lines, so that it is measured warm.
"use strict";

const readline = require("readline");
const Dungeon = require("dungeon-generator");
const ROT = require("rot-js");

// dungeon-generator logs as it goes, which should cost it nothing here.
console.log = () => {};

let seed = 0;

const peers = {
    // Its README's settings, with space for the rooms.
    "dungeon-generator": (rooms) =>
        new Dungeon({
            size: [100 + 2 * rooms, 100 + 2 * rooms],
            seed: String(++seed),
            rooms: {
                initial: { min_size: [3, 3], max_size: [3, 3], max_exits: 1 },
                any: { min_size: [2, 2], max_size: [5, 5], max_exits: 4 },
            },
            max_corridor_length: 6,
            min_corridor_length: 2,
            corridor_density: 0.5,
            symmetric_rooms: false,
            interconnects: 1,
            max_interconnect_length: 10,
            room_count: rooms,
        }).generate(),

    // Its defaults, which dig a fifth of the map.
    "rot-js": (width, height) => {
        const tiles = new Uint8Array(width * height);
        ROT.RNG.setSeed(++seed);
        new ROT.Map.Digger(width, height).create((x, y, wall) => {
            tiles[y * width + x] = wall;
        });
    },
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const [name, ...sizes] = line.split(" ");
    const start = process.hrtime.bigint();
    let count = 0;
    let seconds = 0;
    for (; seconds < 0.3; ++count) {
        peers[name](...sizes.map(Number));
        seconds = Number(process.hrtime.bigint() - start) / 1e9;
    }
    process.stdout.write(`${seconds / count}\n`);
});
