const monsters = [{ id: 7, x: 0, y: 0 }];
const simulate = () => (monsters[0].x += 1);

const { Probe } = require("./seedscope_probe.js");
const probe = new Probe();
probe.dial({ role: "server", name: "server" });
setInterval(() => {
    simulate();
    const frame = probe.now().frame();
    for (const monster of monsters) {
        frame.entity(monster.id, [monster.x, monster.y]).kind("monster").box(16, 16);
    }
    frame.send();
}, 16);
