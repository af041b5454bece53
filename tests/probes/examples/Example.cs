using Seedscope;

static class Example {
    class Monster {
        public int Id = 7;
        public float X = 0, Y = 0;
    }

    static readonly Monster[] monsters = { new Monster() };
    static bool running = true;

    static void Simulate() {
        running = ++monsters[0].X < 100;
        System.Threading.Thread.Sleep(16);
    }

    static void Main() {
        var probe = new Probe();
        probe.Dial(new Options { Role = Role.Server, Name = "server" });
        while (running) {
            Simulate();
            using (var frame = probe.Now().Frame()) {
                foreach (var m in monsters) {
                    frame.Entity(m.Id, new Vec(m.X, m.Y)).Kind("monster").Box(16, 16);
                }
            }
        }
    }
}
