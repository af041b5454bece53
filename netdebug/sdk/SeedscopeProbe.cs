// The Seedscope probe: tells the studio what a game's server or client believes.
// One file for C# 7 on .NET Standard 2.0, which Unity and Godot offer. Copy it into your game.
//
//     var probe = new Probe();
//     probe.Dial(new Options { Role = Role.Server, Name = "server" }); // To 127.0.0.1:7471.
//     while (running) {
//         Simulate();
//         using (var frame = probe.Now().Frame()) {
//             foreach (var m in monsters) {
//                 frame.Entity(m.Id, new Vec(m.X, m.Y)).Kind("monster").Box(16, 16);
//             }
//         }
//     }
//
// Reports may come from any thread. They touch no socket or file, and throw nothing.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Seedscope {

public enum Role { Client, Server }
public enum ShapeRole { Body, Hurt, Attack }
public enum Arrival { Ok, Late, Lost }

public sealed class Options {
    public Role Role;
    public string Name, Game, Build;
    /// <summary>"y", "-y" or "z".</summary>
    public string Up;
    public double? TickRate;
    /// <summary>In seconds.</summary>
    public double? InterpDelay;
    /// <summary>The secret that the studio demands.</summary>
    public string Token;
    /// <summary>Your own clock, if you report on it. The probe's threads call it too.</summary>
    public Func<double> Clock;
    /// <summary>Of positions, sizes and angles. At most 9.</summary>
    public int Decimals = 4;
    /// <summary>The most frames a second to send for each space, or 0 for all.</summary>
    public double FrameRate;
    /// <summary>With more than this waiting, frames are dropped.</summary>
    public long QueueBytes = 8 << 20;
    /// <summary>How much of the disk Record may use.</summary>
    public long FileBytes = 64 << 20;
}

/// <summary>Two or three numbers, in any unit.</summary>
public struct Vec {
    public readonly double X, Y;
    public readonly double? Z;

    public Vec(double x, double y, double? z = null) {
        X = x;
        Y = y;
        Z = z;
    }

    internal bool IsValid => Json.IsNumber(X) && Json.IsNumber(Y) && Json.IsNumber(Z ?? 0);
}

/// <summary>An integer or a text that is the same on every peer.</summary>
public struct Id : IEquatable<Id> {
    internal long? Number;
    internal string Text;

    public static implicit operator Id(int number) => new Id { Number = number };
    public static implicit operator Id(uint number) => new Id { Number = number };
    public static implicit operator Id(long number) => new Id { Number = number };
    public static implicit operator Id(ulong wide) => wide.ToString(CultureInfo.InvariantCulture);
    public static implicit operator Id(string text) => new Id { Text = text };

    public bool Equals(Id other) => Number == other.Number && Text == other.Text;
    public override bool Equals(object other) => other is Id && Equals((Id)other);
    public override int GetHashCode() => Text?.GetHashCode() ?? Number.GetHashCode();

    internal bool IsValid => Number.HasValue || !string.IsNullOrEmpty(Text);
}

public sealed class TileKind {
    public char Symbol;
    public string Name;
    public bool Walkable;
}

public sealed class WorldInfo {
    public string Level, Recipe, Digest;
    public long? Seed;
    /// <summary>The grid from the top down, a symbol for each tile.</summary>
    public IList<string> Rows;
    public IEnumerable<TileKind> Legend;
    public double? TileSize;
    public Vec? Origin;
}

public sealed class DrawLabel {
    public Vec Position;
    public string Text;
}

/// <summary>Off until Dial or Record. Call those and Stop from one thread at a time.</summary>
public sealed class Probe : IDisposable {
    readonly Stopwatch watch = Stopwatch.StartNew();
    volatile Reporter reporter = new Reporter(null, null);

    /// <summary>Why the last call, write or report failed, or "".</summary>
    public string Error => reporter.Error;

    /// <summary>Keeps calling a studio that listens, now or later.</summary>
    public void Dial(Options options, string host = "127.0.0.1", int port = 7471) =>
        Begin(options).Dial(host, port);

    /// <summary>Writes the newest part of the stream to a file instead.</summary>
    public void Record(Options options, string path) => Begin(options).Record(path);

    /// <summary>Gives queued lines 0.2 s to leave, or 2 s to reach a file.</summary>
    public void Stop() {
        AppDomain.CurrentDomain.ProcessExit -= OnExit;
        reporter.Stop();
    }

    public void Dispose() => Stop();

    /// <summary>Seconds on Options.Clock, or else since the probe was made.</summary>
    public double Time() {
        try {
            return reporter.Options.Clock?.Invoke() ?? watch.Elapsed.Ticks / 10 / 1e6;
        } catch (Exception failure) {
            reporter.Error = failure.Message;
            return double.NaN;
        }
    }

    public Moment Now(string space = "") => At(Time(), space);

    public Moment At(double t, string space = "") {
        if (Json.IsNumber(t)) {
            Volatile.Write(ref reporter.Latest, t);
        }
        return new Moment(reporter, t, space ?? "");
    }

    Reporter Begin(Options options) {
        Stop();
        AppDomain.CurrentDomain.ProcessExit += OnExit;
        return reporter = new Reporter(options, Time) { Running = true };
    }

    void OnExit(object sender, EventArgs arguments) => Stop();
}

/// <summary>A time and a space to report in.</summary>
public sealed class Moment {
    internal readonly Reporter Reporter;
    internal readonly double T;
    internal readonly string Space;

    internal Moment(Reporter reporter, double t, string space) {
        Reporter = reporter;
        T = t;
        Space = space;
    }

    /// <summary>Whether a studio wants this space: test it before costly work.</summary>
    public bool Wanted => Reporter.Wants(Space) && Json.IsNumber(T);

    /// <summary>An entity left out of a frame is gone.</summary>
    public Frame Frame(long? tick = null) => new Frame(this, tick, false);

    /// <summary>An entity left out of a partial frame stays.</summary>
    public Frame PartialFrame(long? tick = null) => new Frame(this, tick, true);

    public void Correction(Id id, Vec from, Vec to, long? sequence = null) {
        if (id.IsValid && from.IsValid && to.IsValid) {
            Post("correction", json => json.Id("id", id).Point("from", from).Point("to", to)
                .Number("seq", sequence));
        }
    }

    /// <summary>A client's claim, or with accepted the verdict under the same id.</summary>
    public void Hit(Id id, Id by, Id target, bool? accepted = null, double? rewoundTo = null) {
        if (id.IsValid && by.IsValid && target.IsValid) {
            Post("hit", json => json.Id("id", id).Id("by", by).Id("target", target)
                .Flag("accepted", accepted).Number("rewound_to", rewoundTo));
        }
    }

    public void Net(double? rtt = null, double? loss = null, double? bytesIn = null,
                    double? bytesOut = null, Arrival? snapshot = null) =>
        Post("net", json => json.Number("rtt", rtt).Number("loss", loss).Number("bytes_in", bytesIn)
            .Number("bytes_out", bytesOut).Word("snapshot", snapshot));

    public void Counters(IEnumerable<KeyValuePair<string, double>> counters) =>
        Post("counters", json => json.Open("values", '{')
            .Each(counters, counter => json.Number(counter.Key ?? "", counter.Value)).Close('}'));

    /// <summary>Replaces what the channel showed.</summary>
    public void Draw(string channel, IEnumerable<IEnumerable<Vec>> lines = null,
                     IEnumerable<DrawLabel> labels = null) =>
        Post("draw", json => {
            json.Text("channel", channel ?? "");
            json.List("lines", lines, line => json.List(null, line, p => json.Point(null, p)));
            json.List("labels", labels?.Where(label => label.Position.IsValid), label => {
                json.Open(null, '{').Point("p", label.Position);
                json.Text("text", label.Text ?? "").Close('}');
            });
        });

    public void Mark(string text, Vec? position = null, string base64Png = null) =>
        Post("mark", json => json.Text("text", text ?? "").Point("p", position)
            .Text("image", base64Png));

    public void Suspend() => Post("suspend", json => {});

    public void Resume() => Post("resume", json => {});

    /// <summary>Kept for a later studio, so report it whether or not one listens.</summary>
    public void World(WorldInfo world) =>
        Post("world", json => {
            json.Text("level", world.Level).Text("recipe", world.Recipe);
            json.Text("digest", world.Digest);
            json.Text("seed", world.Seed?.ToString(CultureInfo.InvariantCulture));
            json.Number("tile_size", world.TileSize).Point("origin", world.Origin);
            if (world.Rows != null && world.Rows.Count > 0) {
                json.Open("grid", '{').Text("name", "tiles").Text("kind", "grid");
                json.Number("width", world.Rows[0].Length).Number("height", world.Rows.Count);
                json.List("rows", world.Rows, row => json.Text(null, row)).Open("legend", '{');
                json.Each(world.Legend, tile => json.Open(tile.Symbol.ToString(), '{')
                    .Text("name", tile.Name).Flag("walkable", tile.Walkable).Close('}'));
                json.Close('}').Close('}');
            }
        }, "world");

    /// <summary>Kept like World.</summary>
    public void Relevant(string client, IEnumerable<Id> ids) =>
        Post("relevant", json => json.Text("client", client ?? "").List("ids", ids,
            id => json.Id(null, id)), "relevant " + client);

    /// <summary>The space has ended or was left: it and its entities are forgotten.</summary>
    public void Close() {
        Post("frame", json => json.Raw("e", "[]"));
        Reporter.Remove(Space);
    }

    void Post(string type, Action<Json> fill, string keptAs = null) {
        if (keptAs == null ? Wanted : Reporter.Running && Json.IsNumber(T)) {
            try {
                Json json = Reporter.Json();
                fill(json);
                Reporter.Post(Space, T, type, json.ToString(), keptAs);
            } catch (Exception failure) {
                Reporter.Error = "left out a " + type + ": " + failure.Message;
            }
        }
    }
}

/// <summary>The entities of one instant. It is sent when it is disposed.</summary>
public sealed class Frame : IDisposable {
    static readonly Entity Ignored = new Entity(null, 0, default(Vec));

    internal readonly long? Tick;
    internal readonly bool Partial;
    internal List<Entity> Entities;
    readonly Moment moment;

    internal Frame(Moment moment, long? tick, bool partial) {
        this.moment = moment;
        Tick = tick;
        Partial = partial;
        Entities = moment.Wanted ? new List<Entity>() : null;
    }

    /// <summary>False if the frame will not be sent. Adding to it is then harmless.</summary>
    public bool Wanted => Entities != null;

    public Entity Entity(Id id, Vec position) {
        Entity entity = Wanted ? new Entity(moment.Reporter, id, position) : Ignored;
        Entities?.Add(entity);
        return entity;
    }

    public void Dispose() {
        if (Wanted) {
            moment.Reporter.Send(moment.Space, moment.T, this);
        }
        Entities = null;
    }
}

/// <summary>Say everything on every frame: the probe leaves out what has been heard.</summary>
public sealed class Entity {
    // What holds until it is sent again, and its JSON until it is first sent.
    static readonly string[] Traits = { "kind", "mode", "shapes", "props" };
    internal static readonly string[] Blank = { "\"\"", "\"interpolated\"", "[]", "{}" };

    internal readonly Id Id;
    internal bool HasTeleported;
    readonly Reporter reporter;
    readonly Vec position;
    Vec? velocity;
    double? rotation;
    bool predicted;
    string kind;
    Json shapes, props;

    internal Entity(Reporter reporter, Id id, Vec position) {
        this.reporter = reporter;
        this.position = position;
        Id = id;
    }

    public Entity Kind(string name) { kind = name; return this; }
    public Entity Velocity(Vec value) { velocity = value; return this; }
    public Entity Rotation(double radians) { rotation = radians; return this; }
    public Entity Predicted(bool value = true) { predicted = value; return this; }
    public Entity Teleported(bool value = true) { HasTeleported = value; return this; }
    public Entity Prop(string name, double value) { Props?.Number(name ?? "", value); return this; }
    public Entity Prop(string name, string value) { Props?.Text(name ?? "", value); return this; }

    public Entity Box(double width, double height, ShapeRole role = ShapeRole.Body,
                      Vec? offset = null) {
        var size = new Vec(width, height);
        BeginShape(size.IsValid, role, offset)?.Point("box", size).Close('}');
        return this;
    }

    public Entity Circle(double radius, ShapeRole role = ShapeRole.Body, Vec? offset = null) {
        BeginShape(Json.IsNumber(radius), role, offset)?.Rounded("circle", radius).Close('}');
        return this;
    }

    internal bool IsValid => Id.IsValid && position.IsValid;

    // Writes the traits that differ from those heard, and returns them all.
    internal string[] Write(Json json, string[] heard) {
        string[] traits = {
            kind == null ? Blank[0] : reporter.Json().Text(null, kind).ToString(),
            predicted ? "\"predicted\"" : Blank[1],
            shapes == null ? Blank[2] : "[" + shapes + "]",
            props == null ? Blank[3] : "{" + props + "}",
        };
        json.Open(null, '{').Id("id", Id).Point("p", position).Point("v", velocity);
        json.Rounded("r", rotation).Raw("teleport", HasTeleported ? "true" : null);
        for (int i = 0; i < traits.Length; ++i) {
            json.Raw(Traits[i], traits[i] == heard[i] ? null : traits[i]);
        }
        json.Close('}');
        return traits;
    }

    Json Props => props ?? (props = reporter?.Json());

    Json BeginShape(bool valid, ShapeRole role, Vec? offset) {
        shapes = shapes ?? reporter?.Json();
        return valid && (offset == null || offset.Value.IsValid)
            ? shapes?.Open(null, '{').Word("role", role).Point("offset", offset)
            : null;
    }
}

// Appends members, or items if the key is null, but no value that a studio would refuse.
sealed class Json {
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    readonly StringBuilder text = new StringBuilder();
    readonly long scale;

    public Json(long scale) {
        this.scale = scale;
    }

    public static bool IsNumber(double? value) => value >= -1e15 && value <= 1e15;

    public override string ToString() => text.ToString();

    public Json Raw(string key, string json) {
        if (!string.IsNullOrEmpty(json)) {
            Key(key).Append(json);
        }
        return this;
    }

    public Json Open(string key, char bracket) { Key(key).Append(bracket); return this; }
    public Json Close(char bracket) { text.Append(bracket); return this; }

    public Json Each<T>(IEnumerable<T> items, Action<T> write) {
        foreach (T item in items ?? Enumerable.Empty<T>()) {
            write(item);
        }
        return this;
    }

    public Json List<T>(string key, IEnumerable<T> items, Action<T> write) =>
        Open(key, '[').Each(items, write).Close(']');

    public Json Text(string key, string value) {
        if (value != null) {
            Key(key);
            Quote(value);
        }
        return this;
    }

    public Json Word(string key, Enum value) => Text(key, value?.ToString().ToLowerInvariant());

    public Json Flag(string key, bool? value) =>
        value == null ? this : Raw(key, value.Value ? "true" : "false");

    public Json Id(string key, Id id) =>
        id.Number == null ? Text(key, id.IsValid ? id.Text : null)
                          : Raw(key, id.Number.Value.ToString(Invariant));

    public Json Number(string key, double? value) =>
        IsNumber(value) ? Raw(key, value.Value.ToString("R", Invariant)) : this;

    // Spelt from a whole number, which is quicker than from a double.
    public Json Rounded(string key, double? value) {
        if (!IsNumber(value * scale)) {
            return Number(key, value);
        }
        long steps = (long)(Math.Abs(value.Value) * scale + 0.5);
        Key(key).Append(value < 0 && steps != 0 ? "-" : "").Append(steps / scale);
        text.Append(steps % scale == 0 ? "" : ".");
        for (long rest = steps % scale; rest != 0; rest = rest * 10 % scale) {
            text.Append((char)('0' + rest * 10 / scale));
        }
        return this;
    }

    public Json Point(string key, Vec? point) {
        Vec p = point.GetValueOrDefault();
        return point == null || !p.IsValid
            ? this
            : Open(key, '[').Rounded(null, p.X).Rounded(null, p.Y).Rounded(null, p.Z).Close(']');
    }

    StringBuilder Key(string key) {
        if (text.Length > 0 && text[text.Length - 1] != '{' && text[text.Length - 1] != '[') {
            text.Append(',');
        }
        return key == null ? text : Quote(key).Append(':');
    }

    // Half a surrogate pair becomes U+FFFD when the line is encoded.
    StringBuilder Quote(string value) {
        text.Append('"');
        foreach (char next in value) {
            if (next < 0x20 || next == '"' || next == '\\') {
                text.Append("\\u").Append(((int)next).ToString("x4", Invariant));
            } else {
                text.Append(next);
            }
        }
        return text.Append('"');
    }
}

// What the studio has heard and missed of one space.
sealed class SpaceState {
    public string Name;
    // The last `world`, and each client's `relevant`: a type and its members.
    public readonly Dictionary<string, string[]> Kept = new Dictionary<string, string[]>();
    // Each entity's traits, or null if it was left out.
    public Dictionary<Id, string[]> Heard = new Dictionary<Id, string[]>();
    public bool Introduced;
    public long? GapFrames;
    public double GapEnd, Slot = double.NaN;

    // A trait that was set is said again even if it has since been cleared.
    public void Forget() {
        Heard = Heard.Where(entity => entity.Value != null).ToDictionary(
            entity => entity.Key,
            entity => entity.Value.Zip(Entity.Blank, (was, blank) => was == blank ? blank : "")
                .ToArray());
        Introduced = false;
    }
}

// The lines on their way to one connection or file.
sealed class Outbox {
    public static readonly byte[] End = new byte[0], NewPart = new byte[0];

    public readonly BlockingCollection<byte[]> Lines = new BlockingCollection<byte[]>();
    public bool ToFile;
    public long Backlog, PartBytes;
}

// Turns reports into lines. Its lock is never held during a call, a read or a write.
sealed class Reporter {
    const int RedialMs = 250, FarewellMs = 200, FileFarewellMs = 2000, LongestRequest = 1 << 16;
    static readonly Regex Token = new Regex(@"""((?:[^""\\]|\\.)*)""(\s*:)?|(-?\d+)[\d.eE+]*");

    public readonly Options Options;
    public volatile bool Running;
    public volatile string Error = "";
    public double Latest;

    readonly Func<double> clock;
    readonly long scale, run = DateTimeOffset.UtcNow.ToUnixTimeMilliseconds();
    readonly Dictionary<string, SpaceState> spaces = new Dictionary<string, SpaceState>();
    volatile List<string> watched;
    volatile Outbox outbox;
    volatile Socket socket;
    Thread worker;

    public Reporter(Options options, Func<double> clock) {
        Options = options ?? new Options();
        this.clock = clock;
        scale = (long)Math.Pow(10, Math.Max(0, Math.Min(Options.Decimals, 9)));
    }

    public Json Json() => new Json(scale);

    public bool Wants(string space) =>
        outbox != null && (space == "" || (watched?.Contains(space) ?? true));

    public void Dial(string host, int port) => worker = Background(() => KeepCalling(host, port));

    public void Record(string path) {
        Outbox opened = Greet(true);
        worker = Background(() => Fill(path, opened));
    }

    public void Stop() {
        Outbox last;
        lock (spaces) {
            Running = false;
            last = outbox;
            CatchUp(true);
            End(last);
        }
        if (last != null) {
            worker?.Join(last.ToFile ? FileFarewellMs : FarewellMs);
        }
        socket?.Close();
    }

    public void Post(string name, double t, string type, string members, string keptAs) {
        lock (spaces) {
            SpaceState space = Space(name);
            // Every `world` goes out, so that a studio that watches one space can offer the others.
            if ((type == "world" ? outbox != null : Wants(name)) && Admit(space, t, false)) {
                Write(space, t, type, members);
            }
            if (keptAs != null) {
                space.Kept[keptAs] = new[] { type, members };
            }
        }
    }

    public void Send(string name, double t, Frame frame) {
        lock (spaces) {
            SpaceState space = Space(name);
            if (Wants(name) && !IsSurplus(space, t, frame) && Admit(space, t, true)) {
                WriteFrame(space, t, frame);
            }
        }
    }

    public void Remove(string name) {
        lock (spaces) {
            spaces.Remove(name);
        }
    }

    void WriteFrame(SpaceState space, double t, Frame frame) {
        var before = space.Heard;
        space.Heard = frame.Partial ? before : new Dictionary<Id, string[]>(frame.Entities.Count);
        Json json = Json().Number("tick", frame.Tick).Raw("partial", frame.Partial ? "true" : null);
        Json leftOut = Json();
        json.List("e", frame.Entities, entity => {
            string[] heard;
            bool wasLeftOut = before.TryGetValue(entity.Id, out heard) && heard == null;
            space.Heard[entity.Id] =
                entity.IsValid ? entity.Write(json, heard ?? Entity.Blank) : null;
            if (!entity.IsValid && !wasLeftOut) {
                leftOut.Id(null, entity.Id).Text(null, entity.Id.IsValid ? null : "");
            }
        });
        Write(space, t, "frame", json.ToString());
        if (leftOut.ToString() != "") {
            string note = "Left out for want of an id or a finite position:  " + leftOut;
            Write(space, t, "mark", Json().Text("text", note).ToString());
        }
    }

    // Begins a connection or a file.
    Outbox Greet(bool toFile) {
        lock (spaces) {
            Outbox opened = outbox = new Outbox { ToFile = toFile };
            watched = null;
            Error = "";
            if (!toFile && !string.IsNullOrEmpty(Options.Token)) {
                Write(Json().Text("type", "auth").Text("token", Options.Token));
            }
            Write(Hello(!toFile));
            foreach (SpaceState space in spaces.Values) {
                space.GapFrames = null;
                space.Forget();
            }
            End(Running ? null : opened);
            return opened;
        }
    }

    Json Hello(bool answers) {
        string role = Options.Role == Role.Server ? "server" : "client";
        return Json().Text("type", "hello").Number("v", 1).Raw("pong", answers ? "true" : null)
            .Text("name", string.IsNullOrEmpty(Options.Name) ? role : Options.Name)
            .Text("role", role)
            .Text("game", Options.Game).Text("build", Options.Build).Text("up", Options.Up)
            .Number("epoch", DateTimeOffset.UtcNow.ToUnixTimeMilliseconds() / 1e3 - clock())
            .Number("tick_rate", Options.TickRate).Number("interp_delay", Options.InterpDelay)
            .Text("run", run.ToString(CultureInfo.InvariantCulture));
    }

    void End(Outbox ended) {
        lock (spaces) {
            if (ended != null && ended == outbox) {
                ended.Lines.Add(Outbox.End);
                outbox = null;
            }
        }
    }

    // Says what would otherwise wait for each space's next report.
    void CatchUp(bool atAnyCost) {
        lock (spaces) {
            foreach (SpaceState space in spaces.Values.Where(each => outbox != null)) {
                Settle(space, Volatile.Read(ref Latest), atAnyCost);
            }
        }
    }

    SpaceState Space(string name) =>
        spaces.ContainsKey(name) ? spaces[name] : spaces[name] = new SpaceState { Name = name };

    bool IsSurplus(SpaceState space, double t, Frame frame) {
        double slot = Math.Floor(t * Options.FrameRate);
        bool surplus = Options.FrameRate > 0 && slot == space.Slot && !frame.Partial;
        space.Slot = frame.Partial ? space.Slot : slot;
        return surplus && !frame.Entities.Any(entity => entity.HasTeleported);
    }

    bool Overflows(double share) =>
        Interlocked.Read(ref outbox.Backlog) > share * Options.QueueBytes;

    // Whether a report has room. Events are few and tell more, so they have twice as much.
    bool Admit(SpaceState space, double t, bool isFrame) {
        if (outbox.ToFile && outbox.PartBytes >= Options.FileBytes / 3) {
            outbox.PartBytes = 0;
            outbox.Lines.Add(Outbox.NewPart);
            foreach (SpaceState each in spaces.Values) {
                each.Forget();
            }
        }
        Settle(space, t, false);
        bool fits = isFrame ? space.GapFrames == null && !Overflows(1) : !Overflows(2);
        if (space.GapFrames != null || !fits) {
            space.GapFrames = (space.GapFrames ?? 0) + (isFrame ? 1 : 0);
            space.GapEnd = t;
        }
        return fits;
    }

    // Ends a gap once half the queue is free, and repeats what is kept if the studio needs it.
    void Settle(SpaceState space, double t, bool atAnyCost) {
        if (space.GapFrames != null && (atAnyCost || !Overflows(0.5))) {
            Write(space, space.GapEnd, "gap", Json().Number("frames", space.GapFrames).ToString());
            space.GapFrames = null;
            space.Forget();
        }
        if (!space.Introduced) {
            space.Introduced = true;
            foreach (string[] kept in space.Kept.Values) {
                if (kept[0] == "world" || Wants(space.Name)) {
                    Write(space, t, kept[0], kept[1]);
                }
            }
        }
    }

    void Write(SpaceState space, double t, string type, string members) =>
        Write(Json().Text("type", type).Number("t", t)
            .Text("space", space.Name == "" ? null : space.Name).Raw(null, members));

    void Write(Json members) {
        byte[] line = LineOf(members);
        Interlocked.Add(ref outbox.Backlog, line.Length);
        outbox.PartBytes += line.Length;
        outbox.Lines.Add(line);
    }

    static byte[] LineOf(Json members) => Encoding.UTF8.GetBytes("{" + members + "}\n");

    // ---- On the probe's threads -----------------------------------------------------------------

    static Thread Background(ThreadStart work) {
        var thread = new Thread(work) { Name = "Seedscope probe", IsBackground = true };
        thread.Start();
        return thread;
    }

    void KeepCalling(string host, int port) {
        for (; Running; Thread.Sleep(Running ? RedialMs : 0)) {
            Outbox opened = null;
            try {
                using (var client = new TcpClient(host, port)) {
                    Socket call = socket = client.Client;
                    call.NoDelay = true; // A pong that waits would skew the clocks.
                    // A call to a local port that nobody listens on can be answered by the caller.
                    if (!call.LocalEndPoint.Equals(call.RemoteEndPoint)) {
                        Converse(call, opened = Greet(false));
                    }
                }
            } catch (Exception failure) {
                Error = "cannot reach " + host + ":" + port + ": " + failure.Message;
            }
            End(opened);
        }
    }

    // Lets the studio hang up first: closing with a ping unread would lose the last lines.
    void Converse(Socket call, Outbox from) {
        var stream = new NetworkStream(call);
        Thread reader = Background(() => Listen(new StreamReader(stream), from));
        Pour(from, stream);
        call.Shutdown(SocketShutdown.Send);
        reader.Join(FarewellMs);
    }

    // Lines go to the file and to a spare that began later. When the spare holds a third of
    // FileBytes it replaces the file, which is so a whole stream at every moment.
    void Fill(string path, Outbox from) {
        string spare = path + ".next";
        try {
            for (FileMode mode = FileMode.Create;; mode = FileMode.Append) {
                using (var whole = new FileStream(path, mode, FileAccess.Write, FileShare.Read))
                using (var part = File.Create(spare)) {
                    byte[] hello = mode == FileMode.Create ? new byte[0] : LineOf(Hello(false));
                    part.Write(hello, 0, hello.Length);
                    if (Pour(from, whole, part) == Outbox.End) {
                        break;
                    }
                }
                File.Replace(spare, path, null);
            }
            File.Delete(spare);
        } catch (Exception failure) {
            Error = "cannot write " + path + ": " + failure.Message;
        }
        End(from);
    }

    // Writes lines up to the next marker, and returns that.
    byte[] Pour(Outbox from, params Stream[] outputs) {
        while (true) {
            if (from.Lines.Count == 0) {
                CatchUp(false);
            }
            byte[] line = from.Lines.Take();
            if (line.Length == 0) {
                return line;
            }
            foreach (Stream output in outputs) {
                output.Write(line, 0, line.Length);
                output.Flush();
            }
            Interlocked.Add(ref from.Backlog, -line.Length);
        }
    }

    void Listen(TextReader input, Outbox to) {
        var line = new StringBuilder();
        try {
            for (int next; (next = input.Read()) >= 0 && line.Length < LongestRequest;) {
                line.Append((char)next);
                if (next == '\n') {
                    Obey(Parse(line.ToString()), to);
                    line.Clear();
                }
            }
            Error = Running ? "the studio ended, or wants another token" : Error;
        } catch (Exception failure) {
            Error = failure.Message;
        }
        End(to);
    }

    void Obey(ILookup<string, string> request, Outbox to) {
        lock (spaces) {
            string type = to == outbox ? request["type"].FirstOrDefault() : null;
            if (type == "ping" && !Overflows(2)) {
                double n = double.Parse(request["n"].First(), CultureInfo.InvariantCulture);
                Write(Json().Text("type", "pong").Number("n", n).Number("t", clock()));
            } else if (type == "watch") {
                foreach (string name in request["spaces"].Where(spaces.ContainsKey)) {
                    if (!Wants(name)) {
                        spaces[name].Forget();
                    }
                }
                watched = request["spaces"].ToList();
                CatchUp(false);
            }
        }
    }

    // For each key of a line, the texts and whole numbers that follow it.
    static ILookup<string, string> Parse(string line) {
        var values = new List<string[]>();
        string key = "";
        foreach (Match token in Token.Matches(line)) {
            string value = Regex.Unescape(token.Groups[1].Value) + token.Groups[3].Value;
            if (token.Groups[2].Success) {
                key = value;
            } else {
                values.Add(new[] { key, value });
            }
        }
        return values.ToLookup(pair => pair[0], pair => pair[1]);
    }
}

}
