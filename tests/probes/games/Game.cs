// The C# game of the conformance test; see ../game.h.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Threading;
using Seedscope;

static class Game {
    const double NaN = double.NaN, Infinity = double.PositiveInfinity;
    static readonly Probe probe = new Probe();

    static string Text(string name) => Environment.GetEnvironmentVariable(name);
    static long? Setting(string name) => Text(name) == null ? (long?)null : long.Parse(Text(name));

    static void Values() {
        probe.At(1.5).World(new WorldInfo {
            Level = "cave", Digest = "ab12", Seed = 9007199254740993, Rows = new[] { "#.", ".." },
            Legend = new[] {
                new TileKind { Symbol = '#', Name = "wall" },
                new TileKind { Symbol = '.', Name = "floor", Walkable = true },
            },
            TileSize = 16, Origin = new Vec(-8, 0.5),
        });
        probe.At(1.5).Relevant("p1", new Id[] { 7, "hero" });
        for (int tick = 1; tick <= 2; ++tick) {
            using (Frame frame = probe.At(1 + tick).Frame(tick)) {
                frame.Entity(7, new Vec(1.23456, -tick)).Kind("monster").Box(16, 8)
                    .Circle(2.5, ShapeRole.Attack, new Vec(4, 0)).Prop("hp", 40 - 10 * tick)
                    .Prop("mood", "calm");
                frame.Entity("hero", new Vec(1000.5, 0)).Velocity(new Vec(0.25, -4)).Rotation(1.5)
                    .Predicted(tick == 1).Teleported(tick == 2);
            }
        }
        Moment late = probe.At(3.25);
        using (Frame frame = late.PartialFrame()) {
            frame.Entity(-8, new Vec(0, 0));
        }
        late.Correction("hero", new Vec(1, 2), new Vec(3, 4), 9);
        late.Hit(1, "hero", 7, false, 2.125);
        late.Net(0.05, 0.25, 1200, 300, Arrival.Late);
        late.Counters(new Dictionary<string, double> { ["drawCalls"] = 12, ["frameTime"] = 0.016 });
        late.Draw("paths", new[] { new[] { new Vec(0, 0), new Vec(1, 1) } },
                  new[] { new DrawLabel { Position = new Vec(1, 1), Text = "goal" } });
        late.Mark("\"\u00e9\\\n\u0001\U0001f600", new Vec(5, 6), "iVBORw0KGgo=");
        late.Suspend();
        late.Resume();
        using (Frame frame = probe.At(4, "arena").Frame()) {
            frame.Entity(1, new Vec(1, 2, 3));
        }
        probe.At(5, "arena").Close();
    }

    static void BadValues() {
        for (int t = 1; t <= 2; ++t) {
            using (Frame frame = probe.At(t).Frame()) {
                frame.Entity(1, new Vec(NaN, 0)).Kind("lost");
                frame.Entity((string)null, new Vec(0, 0));
                frame.Entity(2, new Vec(1, 2)).Kind(null).Velocity(new Vec(Infinity, 0))
                    .Rotation(NaN).Box(NaN, 1).Prop("hp", NaN).Prop("name", "a\ud800b");
            }
        }
        probe.At(NaN).Mark("never");
        Moment moment = probe.At(3);
        moment.Correction(2, new Vec(NaN, 0), new Vec(0, 0));
        moment.Hit("", "", "");
        moment.World(null);
        moment.Net(rtt: NaN, loss: 0.5);
        moment.Counters(new Dictionary<string, double> { ["bad"] = Infinity, ["good"] = 1 });
        moment.Mark(null, new Vec(NaN, 0));
    }

    static void Crowd() {
        var padding = new string('x', (int)(Setting("PADDING") ?? 0));
        long last = Setting("TICKS") ?? 1 << 30;
        for (int tick = 1; tick <= last && !File.Exists(Text("STOP_FILE")); ++tick) {
            foreach (string space in (Setting("SPACES") != null ? "a b" : "").Split(' ')) {
                using (Frame frame = probe.At(tick / 64.0, space).Frame(tick)) {
                    frame.Entity(1, new Vec(tick, 0)).Kind("monster").Teleported(tick == 5);
                    frame.Entity(2, new Vec(tick, 1)).Predicted(tick < 200)
                        .Prop("load", padding + "_" + tick);
                }
            }
            Console.WriteLine("tick " + tick);
            Thread.Sleep(2);
        }
    }

    static void Main() {
        // A decimal comma and another minus sign, on every thread.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = culture;
        probe.Now().World(new WorldInfo { Level = "too early" });
        probe.Now().Mark("too early");
        Console.WriteLine(probe.Now().Wanted ? "wanted 1" : "wanted 0");
        var options = new Options {
            Role = Role.Server, Name = "game", Game = "conformance", Build = "b1", Up = "y",
            TickRate = 64, InterpDelay = 0.1, Token = Text("TOKEN"),
            FrameRate = Setting("FRAME_RATE") ?? 0,
        };
        options.QueueBytes = Setting("QUEUE_BYTES") ?? options.QueueBytes;
        options.FileBytes = Setting("FILE_BYTES") ?? options.FileBytes;
        if (Text("FILE") != null) {
            probe.Record(options, Text("FILE"));
        } else {
            probe.Dial(options, port: (int)Setting("PORT"));
        }
        if (Text("PLAY") == "crowd") {
            probe.At(0).World(new WorldInfo { Level = "cave" });
            probe.At(0).Relevant("p1", new Id[] { 1, 2 });
        }
        while (Setting("IMPATIENT") == null && !probe.At(0).Wanted) {
            Thread.Sleep(2);
        }
        new Dictionary<string, Action> {
            ["values"] = Values, ["badValues"] = BadValues, ["crowd"] = Crowd,
        }[Text("PLAY")]();
        Console.WriteLine("ending " + probe.Error);
        if (Setting("FORGETS_STOP") == null) {
            probe.Stop();
        }
    }
}
