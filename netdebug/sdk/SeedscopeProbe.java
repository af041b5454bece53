// The Seedscope probe: tells the studio what a game's server or client believes.
// One file for Java 8 or later, which keeps to what Android has. Copy it into your game.
//
//     SeedscopeProbe probe = new SeedscopeProbe();
//     probe.dial(new Options(Role.SERVER, "server")); // The studio, on 127.0.0.1:7471.
//     while (running) {
//         simulate();
//         try (Frame frame = probe.now().frame()) {
//             for (Monster monster : monsters) {
//                 frame.entity(monster.id, monster.x, monster.y).kind("monster").box(16, 16);
//             }
//         }
//     }
//
// Reports may come from any thread. They touch no socket or file, and throw nothing. An id is an
// integer or a text, a point has two or three numbers, and NaN or null leaves a field out.
package seedscope;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Off until {@code dial} or {@code record}. */
public final class SeedscopeProbe {
    public enum Role { SERVER, CLIENT }
    public enum ShapeRole { BODY, HURT, ATTACK }
    public enum Arrival { OK, LATE, LOST }

    public interface Clock {
        double seconds();
    }

    public static final class Options {
        public Role role;
        public String name, game, build;
        /** "y", "-y" or "z". */
        public String up;
        public double tickRate = Double.NaN;
        /** In seconds. */
        public double interpDelay = Double.NaN;
        /** The secret that the studio demands. */
        public String token;
        /** Your own clock, if you report on it. The probe's threads call it too. */
        public Clock clock;
        /** Of positions, sizes and angles. At most 9. */
        public int decimals = 4;
        /** The most frames a second to send for each space, or 0 for all. */
        public double frameRate;
        /** With more than this waiting, frames are dropped. */
        public long queueBytes = 8 << 20;
        /** How much of the disk {@code record} may use. */
        public long fileBytes = 64 << 20;

        public Options(Role role, String name) {
            this.role = role;
            this.name = name;
        }
    }

    public static final class World {
        public String level, recipe, digest;
        public Long seed;
        /** The grid from the top down, a symbol for each tile. */
        public String[] rows;
        public double tileSize = Double.NaN;
        public double[] origin;
        private final Json legend = new Json(0);

        public World tile(char symbol, String name, boolean walkable) {
            legend.open(String.valueOf(symbol), '{').text("name", name);
            legend.raw("walkable", walkable).close('}');
            return this;
        }
    }

    public static final class Drawing {
        private final List<double[][]> lines = new ArrayList<>();
        private final Map<double[], String> labels = new LinkedHashMap<>();

        public Drawing line(double[]... points) {
            lines.add(points == null ? new double[0][] : points);
            return this;
        }

        public Drawing label(String text, double... position) {
            if (Json.isPoint(position)) {
                labels.put(position.clone(), orEmpty(text));
            }
            return this;
        }
    }

    private final long origin = System.nanoTime();
    private volatile Stream stream = new Stream(null, this);
    private Thread exitHook;

    public void dial(Options options) {
        dial(options, "127.0.0.1", 7471);
    }

    /** Keeps calling a studio that listens, now or later. */
    public synchronized void dial(Options options, String host, int port) {
        Stream next = begin(options);
        next.worker = daemon(() -> next.keepCalling(host, port));
    }

    /** Writes the newest part of the stream to a file instead. */
    public synchronized void record(Options options, String path) {
        Stream next = begin(options);
        Outbox outbox = next.greet(true);
        next.worker = daemon(() -> next.fill(path, outbox));
    }

    /** Gives what is still queued a fifth of a second to leave, or two to reach a file. */
    public synchronized void stop() {
        stream.stop();
        try {
            if (exitHook != null) {
                Runtime.getRuntime().removeShutdownHook(exitHook);
            }
        } catch (IllegalStateException exiting) {
            // The hook runs already, and finds nothing left to do.
        }
        exitHook = null;
    }

    /** Why the last call, write or report failed, or "". */
    public String error() {
        return stream.error;
    }

    /** Seconds on {@code Options.clock}, or else since the probe was made. */
    public double time() {
        Clock clock = stream.options.clock;
        try {
            return clock != null ? clock.seconds() : (System.nanoTime() - origin) / 1000 / 1e6;
        } catch (RuntimeException failure) {
            stream.error = failure.toString();
            return Double.NaN;
        }
    }

    public Moment now() {
        return at(time(), "");
    }

    public Moment now(String space) {
        return at(time(), space);
    }

    public Moment at(double t) {
        return at(t, "");
    }

    public Moment at(double t, String space) {
        if (Json.isNumber(t)) {
            stream.latest = t;
        }
        return new Moment(stream, t, orEmpty(space));
    }

    private Stream begin(Options options) {
        stop();
        stream = new Stream(options, this);
        stream.running = true;
        exitHook = new Thread(stream::stop);
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException exiting) {
            exitHook = null;
        }
        return stream;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "Seedscope probe");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static String orEmpty(String text) {
        return text == null ? "" : text;
    }

    /** A time and a space to report in. */
    public static final class Moment {
        private interface Fill {
            void into(Json json) throws ReflectiveOperationException;
        }

        private final Stream stream;
        private final double t;
        private final String space;

        private Moment(Stream stream, double t, String space) {
            this.stream = stream;
            this.t = t;
            this.space = space;
        }

        /** Whether a studio wants this space: test it before gathering anything costly. */
        public boolean wanted() {
            return stream.wants(space) && Json.isNumber(t);
        }

        /** An entity left out of a frame is gone, but not one left out of a partial frame. */
        public Frame frame() {
            return new Frame(this, null, false);
        }

        public Frame frame(long tick) {
            return new Frame(this, tick, false);
        }

        public Frame partialFrame() {
            return new Frame(this, null, true);
        }

        public Frame partialFrame(long tick) {
            return new Frame(this, tick, true);
        }

        public void correction(Object id, double[] from, double[] to, Number sequence) {
            if (Json.isId(id) && Json.isPoint(from) && Json.isPoint(to)) {
                post("correction", null, json -> {
                    json.id("id", id).point("from", from).point("to", to);
                    json.raw("seq", sequence == null ? null : sequence.longValue());
                });
            }
        }

        /** A client's claim. */
        public void hit(Object id, Object by, Object target) {
            hit(id, by, target, null, Double.NaN);
        }

        /** The server's verdict, under the claim's id. */
        public void hit(Object id, Object by, Object target, Boolean accepted, double rewoundTo) {
            if (Json.isId(id) && Json.isId(by) && Json.isId(target)) {
                post("hit", null, json -> json.id("id", id).id("by", by).id("target", target)
                    .raw("accepted", accepted).number("rewound_to", rewoundTo));
            }
        }

        /** In seconds, a share from 0 to 1, bytes a second, and how the last snapshot came. */
        public void net(double rtt, double loss, double bytesIn, double bytesOut, Arrival last) {
            post("net", null, json -> json.number("rtt", rtt).number("loss", loss)
                .number("bytes_in", bytesIn).number("bytes_out", bytesOut)
                .word("snapshot", last));
        }

        public void counters(Map<String, ? extends Number> counters) {
            post("counters", null, json -> {
                json.open("values", '{');
                for (Map.Entry<String, ? extends Number> counter : counters.entrySet()) {
                    Number value = counter.getValue() == null ? Double.NaN : counter.getValue();
                    json.number(orEmpty(counter.getKey()), value.doubleValue());
                }
                json.close('}');
            });
        }

        /**
         * Reports the counters of libGDX's GLProfiler, which is read by reflection so that this
         * file needs no libGDX. Call it at the end of {@code render}, then reset the profiler.
         */
        public void glCounters(Object glProfiler, double frameTime) {
            post("counters", null, json -> {
                json.open("values", '{').number("frameTime", frameTime);
                for (String name : "calls drawCalls textureBindings shaderSwitches".split(" ")) {
                    json.number(name, ((Number) property(glProfiler, name)).doubleValue());
                }
                Object vertices = property(glProfiler, "vertexCount");
                double total = vertices.getClass().getField("total").getDouble(vertices);
                json.number("vertexCount", total).close('}');
            });
        }

        /** Replaces what the channel showed. */
        public void draw(String channel, Drawing drawing) {
            post("draw", null, json -> {
                json.text("channel", orEmpty(channel)).open("lines", '[');
                for (double[][] line : drawing.lines) {
                    json.open(null, '[');
                    for (double[] point : line) {
                        json.point(null, point);
                    }
                    json.close(']');
                }
                json.close(']').open("labels", '[');
                for (Map.Entry<double[], String> label : drawing.labels.entrySet()) {
                    json.open(null, '{').point("p", label.getKey());
                    json.text("text", label.getValue()).close('}');
                }
                json.close(']');
            });
        }

        public void mark(String text, double... position) {
            mark(text, position, null);
        }

        public void mark(String text, double[] position, String base64Png) {
            post("mark", null, json -> json.text("text", orEmpty(text)).point("p", position)
                .text("image", base64Png));
        }

        public void suspend() {
            post("suspend", null, json -> {});
        }

        public void resume() {
            post("resume", null, json -> {});
        }

        /** Kept for a studio that attaches later, so report it whether or not one listens. */
        public void world(World world) {
            post("world", "world", json -> {
                json.text("level", world.level).text("recipe", world.recipe);
                json.text("digest", world.digest).text("seed", world.seed);
                json.number("tile_size", world.tileSize).point("origin", world.origin);
                if (world.rows != null && world.rows.length > 0) {
                    json.open("grid", '{').text("name", "tiles").text("kind", "grid");
                    json.raw("width", world.rows[0].length()).raw("height", world.rows.length);
                    json.open("rows", '[');
                    for (String row : world.rows) {
                        json.text(null, row);
                    }
                    json.close(']').raw("legend", "{" + world.legend + "}").close('}');
                }
            });
        }

        /** Kept like {@code world}. */
        public void relevant(String client, Iterable<?> ids) {
            post("relevant", "relevant " + client, json -> {
                json.text("client", orEmpty(client)).open("ids", '[');
                for (Object id : ids) {
                    json.id(null, id);
                }
                json.close(']');
            });
        }

        /** The space has ended or was left: its entities are gone, and the probe forgets it. */
        public void close() {
            post("frame", null, json -> json.raw("e", "[]"));
            stream.remove(space);
        }

        private static Object property(Object of, String name) throws ReflectiveOperationException {
            String getter = "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
            return of.getClass().getMethod(getter).invoke(of);
        }

        private void post(String type, String keptAs, Fill fill) {
            if (keptAs == null ? wanted() : stream.running && Json.isNumber(t)) {
                try {
                    Json json = stream.json();
                    fill.into(json);
                    stream.post(space, t, type, json.toString(), keptAs);
                } catch (ReflectiveOperationException | RuntimeException failure) {
                    stream.error = "left out a " + type + ": " + failure;
                }
            }
        }
    }

    /** The entities of one instant. It is sent when it is closed. */
    public static final class Frame implements AutoCloseable {
        private static final Entity IGNORED = new Entity(null, null, null);

        private final Moment moment;
        private final Long tick;
        private final boolean partial;
        private List<Entity> entities;

        private Frame(Moment moment, Long tick, boolean partial) {
            this.moment = moment;
            this.tick = tick;
            this.partial = partial;
            entities = moment.wanted() ? new ArrayList<>() : null;
        }

        /** False if the frame will not be sent. Adding to it is then harmless. */
        public boolean wanted() {
            return entities != null;
        }

        public Entity entity(Object id, double... position) {
            if (!wanted()) {
                return IGNORED;
            }
            Entity entity = new Entity(moment.stream, id, position);
            entities.add(entity);
            return entity;
        }

        @Override
        public void close() {
            if (wanted()) {
                moment.stream.frame(moment.space, moment.t, this);
            }
            entities = null;
        }
    }

    /** Say everything on every frame: the probe leaves out what the studio has already heard. */
    public static final class Entity {
        /** What holds until it is sent again, and its JSON until it is first sent. */
        private static final String[] TRAITS = {"kind", "mode", "shapes", "props"};
        private static final String[] BLANK = {"\"\"", "\"interpolated\"", "[]", "{}"};

        private final Stream stream;
        private final Object id;
        private final double[] position;
        private double[] velocity;
        private double rotation = Double.NaN;
        private boolean predicted, teleported;
        private String kind;
        private Json shapes, props;

        private Entity(Stream stream, Object id, double[] position) {
            this.stream = stream;
            this.id = Json.isId(id) ? id : "";
            this.position = Json.isPoint(position) ? position.clone() : null;
        }

        public Entity kind(String name) {
            kind = name;
            return this;
        }

        public Entity velocity(double... axes) {
            velocity = Json.isPoint(axes) ? axes.clone() : null;
            return this;
        }

        public Entity rotation(double radians) {
            rotation = radians;
            return this;
        }

        public Entity predicted(boolean is) {
            predicted = is;
            return this;
        }

        public Entity teleported(boolean has) {
            teleported = has;
            return this;
        }

        public Entity box(double width, double height) {
            return box(width, height, ShapeRole.BODY);
        }

        public Entity box(double width, double height, ShapeRole role, double... offset) {
            double[] size = {width, height};
            if (Json.isPoint(size) && beginShape(role, offset)) {
                shapes.point("box", size).close('}');
            }
            return this;
        }

        public Entity circle(double radius) {
            return circle(radius, ShapeRole.BODY);
        }

        public Entity circle(double radius, ShapeRole role, double... offset) {
            if (Json.isNumber(radius) && beginShape(role, offset)) {
                shapes.rounded("circle", radius).close('}');
            }
            return this;
        }

        public Entity prop(String name, double value) {
            if (stream != null) {
                props().number(orEmpty(name), value);
            }
            return this;
        }

        public Entity prop(String name, String value) {
            if (stream != null) {
                props().text(orEmpty(name), value);
            }
            return this;
        }

        private Json props() {
            return props = props == null ? stream.json() : props;
        }

        private boolean beginShape(ShapeRole role, double[] offset) {
            if (stream == null || (offset != null && offset.length > 0 && !Json.isPoint(offset))) {
                return false;
            }
            shapes = shapes == null ? stream.json() : shapes;
            shapes.open(null, '{').word("role", role).point("offset", offset);
            return true;
        }

        /** Writes the traits that differ from those heard, and returns them all. */
        private String[] write(Json json, String[] heard) {
            String[] traits = {
                kind == null ? BLANK[0] : new Json(0).text(null, kind).toString(),
                predicted ? "\"predicted\"" : BLANK[1],
                shapes == null ? BLANK[2] : "[" + shapes + "]",
                props == null ? BLANK[3] : "{" + props + "}",
            };
            json.open(null, '{').id("id", id).point("p", position).point("v", velocity);
            json.rounded("r", rotation).raw("teleport", teleported ? true : null);
            for (int i = 0; i < traits.length; ++i) {
                json.raw(TRAITS[i], traits[i].equals(heard[i]) ? null : traits[i]);
            }
            json.close('}');
            return traits;
        }
    }

    /** Appends members, or items if the key is null, but no value that a studio would refuse. */
    private static final class Json {
        private final StringBuilder out = new StringBuilder();
        private final long scale;

        Json(long scale) {
            this.scale = scale;
        }

        static boolean isNumber(double value) {
            return Math.abs(value) <= 1e15;
        }

        static boolean isPoint(double[] axes) {
            return axes != null && (axes.length == 2 || (axes.length == 3 && isNumber(axes[2])))
                && isNumber(axes[0]) && isNumber(axes[1]);
        }

        static boolean isId(Object id) {
            return id != null && !"".equals(id);
        }

        /** A value whose own text is JSON in every locale. */
        Json raw(String key, Object json) {
            if (json != null) {
                key(key).append(json);
            }
            return this;
        }

        Json open(String key, char bracket) {
            key(key).append(bracket);
            return this;
        }

        Json close(char bracket) {
            out.append(bracket);
            return this;
        }

        Json text(String key, Object value) {
            if (value != null) {
                key(key);
                quote(value.toString());
            }
            return this;
        }

        Json word(String key, Enum<?> value) {
            return value == null ? this : text(key, value.name().toLowerCase(Locale.ROOT));
        }

        Json id(String key, Object id) {
            boolean whole = id instanceof Integer || id instanceof Long;
            return whole ? raw(key, id) : text(key, isId(id) ? id : null);
        }

        Json number(String key, double value) {
            if (!isNumber(value)) {
                return this;
            }
            return value == (long) value ? raw(key, (long) value) : raw(key, value);
        }

        /** Spelt from a whole number, which is quicker than from a double. */
        Json rounded(String key, double value) {
            if (!isNumber(value * scale)) {
                return number(key, value);
            }
            long steps = Math.round(Math.abs(value) * scale);
            key(key).append(value < 0 && steps != 0 ? "-" : "").append(steps / scale);
            out.append(steps % scale == 0 ? "" : ".");
            for (long rest = steps % scale; rest != 0; rest = rest * 10 % scale) {
                out.append(rest * 10 / scale);
            }
            return this;
        }

        Json point(String key, double[] axes) {
            if (!isPoint(axes)) {
                return this;
            }
            open(key, '[');
            for (double axis : axes) {
                rounded(null, axis);
            }
            return close(']');
        }

        @Override
        public String toString() {
            return out.toString();
        }

        private StringBuilder key(String key) {
            if (out.length() > 0 && "{[".indexOf(out.charAt(out.length() - 1)) < 0) {
                out.append(',');
            }
            return key == null ? out : quote(key).append(':');
        }

        private StringBuilder quote(String text) {
            out.append('"');
            for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
                int code = text.codePointAt(i);
                if (code < 0x20 || code == '"' || code == '\\') {
                    out.append(code < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(code));
                } else {
                    out.appendCodePoint(code >= 0xd800 && code < 0xe000 ? 0xfffd : code);
                }
            }
            return out.append('"');
        }
    }

    /** What the studio has heard and missed of one space. */
    private static final class Space {
        final String name;
        /** The last `world`, and each client's `relevant`: a type and its members. */
        final Map<String, String[]> kept = new LinkedHashMap<>();
        /** Each entity's traits, or null if it was left out. */
        Map<Object, String[]> heard = new HashMap<>();
        boolean introduced, inGap;
        long gapFrames;
        double gapEnd, slot = Double.NaN;

        Space(String name) {
            this.name = name;
        }

        /** A trait that was set is said again even if it has since been cleared. */
        void forget() {
            for (Map.Entry<Object, String[]> entity : heard.entrySet()) {
                String[] stale = Entity.BLANK.clone();
                for (int i = 0; entity.getValue() != null && i < stale.length; ++i) {
                    stale[i] = stale[i].equals(entity.getValue()[i]) ? stale[i] : "";
                }
                entity.setValue(stale);
            }
            introduced = false;
        }
    }

    /** The lines on their way to one connection or file. */
    private static final class Outbox {
        static final byte[] END = {}, NEW_PART = {};

        final LinkedBlockingQueue<byte[]> lines = new LinkedBlockingQueue<>();
        final AtomicLong backlog = new AtomicLong();
        final boolean toFile;
        long partBytes;

        Outbox(boolean toFile) {
            this.toFile = toFile;
        }
    }

    /** Turns reports into lines. Its lock is never held during a call, a read or a write. */
    private static final class Stream {
        private static final int REDIAL_MS = 250, PATIENCE_MS = 3000, FAREWELL_MS = 200;
        private static final int FILE_FAREWELL_MS = 2000, LONGEST_REQUEST = 1 << 16;
        private static final Pattern TOKEN =
            Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"(\\s*:)?|(-?\\d+)[\\d.eE+]*");
        private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

        final Options options;
        volatile boolean running;
        volatile double latest;
        volatile String error = "";
        volatile Thread worker;

        private final SeedscopeProbe probe;
        private final long scale, run = System.currentTimeMillis();
        private final Map<String, Space> spaces = new LinkedHashMap<>();
        private volatile List<String> watched;
        private volatile Outbox outbox;
        private volatile Socket socket;

        Stream(Options options, SeedscopeProbe probe) {
            this.options = options == null ? new Options(null, null) : options;
            this.probe = probe;
            scale = (long) Math.pow(10, Math.max(0, Math.min(this.options.decimals, 9)));
        }

        Json json() {
            return new Json(scale);
        }

        boolean wants(String space) {
            List<String> names = watched;
            return outbox != null && (names == null || space.isEmpty() || names.contains(space));
        }

        synchronized void post(String name, double t, String type, String members, String keptAs) {
            Space space = space(name);
            // Every `world` goes out, so that a studio that watches one space can offer the others.
            if ((type.equals("world") ? outbox != null : wants(name)) && admit(space, t, false)) {
                write(space, t, type, members);
            }
            if (keptAs != null) {
                space.kept.put(keptAs, new String[] {type, members});
            }
        }

        synchronized void frame(String name, double t, Frame frame) {
            Space space = space(name);
            if (!wants(name) || isSurplus(space, t, frame) || !admit(space, t, true)) {
                return;
            }
            Map<Object, String[]> before = space.heard;
            space.heard = frame.partial ? before : new HashMap<>(2 * frame.entities.size());
            Json json = json().raw("tick", frame.tick).raw("partial", frame.partial ? true : null);
            json.open("e", '[');
            Json leftOut = json();
            for (Entity entity : frame.entities) {
                String[] heard = before.get(entity.id);
                if (Json.isId(entity.id) && entity.position != null) {
                    heard = entity.write(json, heard == null ? Entity.BLANK : heard);
                } else if (heard != null || !before.containsKey(entity.id)) {
                    leftOut.id(null, entity.id).text(null, Json.isId(entity.id) ? null : "");
                    heard = null;
                }
                space.heard.put(entity.id, heard);
            }
            write(space, t, "frame", json.close(']').toString());
            if (!leftOut.toString().isEmpty()) {
                String note = "Left out for want of an id or a finite position:  " + leftOut;
                write(space, t, "mark", json().text("text", note).toString());
            }
        }

        synchronized void remove(String name) {
            spaces.remove(name);
        }

        /** Begins a connection or a file. */
        synchronized Outbox greet(boolean toFile) {
            Outbox opened = outbox = new Outbox(toFile);
            watched = null;
            error = "";
            if (!toFile && !orEmpty(options.token).isEmpty()) {
                write(json().text("type", "auth").text("token", options.token));
            }
            write(hello(!toFile));
            for (Space space : spaces.values()) {
                space.inGap = false;
                space.forget();
            }
            if (!running) {
                end(opened);
            }
            return opened;
        }

        void stop() {
            Outbox last;
            synchronized (this) {
                running = false;
                last = outbox;
                catchUp(true);
                end(last);
            }
            try {
                if (worker != null && last != null) {
                    worker.join(last.toFile ? FILE_FAREWELL_MS : FAREWELL_MS);
                }
                if (socket != null) {
                    socket.close();
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            } catch (IOException failure) {
                error = failure.toString();
            }
        }

        private Json hello(boolean answers) {
            String role = options.role == Role.SERVER ? "server" : "client";
            return json().text("type", "hello").raw("v", 1).raw("pong", answers ? true : null)
                .text("name", orEmpty(options.name).isEmpty() ? role : options.name)
                .text("role", role)
                .text("game", options.game).text("build", options.build).text("up", options.up)
                .number("epoch", System.currentTimeMillis() / 1e3 - probe.time())
                .number("tick_rate", options.tickRate).number("interp_delay", options.interpDelay)
                .text("run", run);
        }

        private synchronized void end(Outbox ended) {
            if (ended != null && ended == outbox) {
                ended.lines.add(Outbox.END);
                outbox = null;
            }
        }

        /** Says what would otherwise wait for each space's next report. */
        private synchronized void catchUp(boolean atAnyCost) {
            for (Space space : spaces.values()) {
                if (outbox != null) {
                    settle(space, latest, atAnyCost);
                }
            }
        }

        private Space space(String name) {
            if (!spaces.containsKey(name)) {
                spaces.put(name, new Space(name));
            }
            return spaces.get(name);
        }

        private boolean isSurplus(Space space, double t, Frame frame) {
            double slot = Math.floor(t * options.frameRate);
            boolean surplus = options.frameRate > 0 && slot == space.slot && !frame.partial;
            space.slot = frame.partial ? space.slot : slot;
            for (int i = 0; surplus && i < frame.entities.size(); ++i) {
                surplus = !frame.entities.get(i).teleported;
            }
            return surplus;
        }

        private boolean overflows(double share) {
            return outbox.backlog.get() > share * options.queueBytes;
        }

        /** Whether a report has room. Events are few and tell more, so they have twice as much. */
        private boolean admit(Space space, double t, boolean isFrame) {
            if (outbox.toFile && outbox.partBytes >= options.fileBytes / 3) {
                outbox.partBytes = 0;
                outbox.lines.add(Outbox.NEW_PART);
                for (Space each : spaces.values()) {
                    each.forget();
                }
            }
            settle(space, t, false);
            boolean fits = isFrame ? !space.inGap && !overflows(1) : !overflows(2);
            if (space.inGap || !fits) {
                space.gapFrames = (space.inGap ? space.gapFrames : 0) + (isFrame ? 1 : 0);
                space.gapEnd = t;
                space.inGap = true;
            }
            return fits;
        }

        /** Ends a gap once half the queue is free, and repeats what is kept if it is needed. */
        private void settle(Space space, double t, boolean atAnyCost) {
            if (space.inGap && (atAnyCost || !overflows(0.5))) {
                write(space, space.gapEnd, "gap", json().raw("frames", space.gapFrames).toString());
                space.inGap = false;
                space.forget();
            }
            if (!space.introduced) {
                space.introduced = true;
                for (String[] kept : space.kept.values()) {
                    if (kept[0].equals("world") || wants(space.name)) {
                        write(space, t, kept[0], kept[1]);
                    }
                }
            }
        }

        private void write(Space space, double t, String type, String members) {
            write(json().text("type", type).number("t", t)
                .text("space", space.name.isEmpty() ? null : space.name)
                .raw(null, members.isEmpty() ? null : members));
        }

        private void write(Json members) {
            byte[] line = lineOf(members);
            outbox.backlog.addAndGet(line.length);
            outbox.partBytes += line.length;
            outbox.lines.add(line);
        }

        private static byte[] lineOf(Json members) {
            return ("{" + members + "}\n").getBytes(UTF_8);
        }

        // ---- On the probe's threads -------------------------------------------------------------

        void keepCalling(String host, int port) {
            while (running) {
                Outbox opened = null;
                try (Socket call = new Socket()) {
                    socket = call;
                    call.connect(new InetSocketAddress(host, port), PATIENCE_MS);
                    call.setTcpNoDelay(true); // A pong that waits would skew the clocks.
                    // A call to a local port that nobody listens on can be answered by the caller.
                    if (!call.getLocalSocketAddress().equals(call.getRemoteSocketAddress())) {
                        opened = greet(false);
                        converse(call, opened);
                    }
                } catch (IOException | InterruptedException | RuntimeException failure) {
                    error = "cannot reach " + host + ":" + port + ": " + failure;
                }
                end(opened);
                try {
                    Thread.sleep(running ? REDIAL_MS : 0);
                } catch (InterruptedException interrupted) {
                    return;
                }
            }
        }

        /** Lets the studio hang up first: closing with a ping unread would lose the last lines. */
        private void converse(Socket call, Outbox from) throws IOException, InterruptedException {
            InputStream input = new BufferedInputStream(call.getInputStream());
            Thread reader = daemon(() -> listen(input, from));
            pour(from, call.getOutputStream());
            call.shutdownOutput();
            reader.join(FAREWELL_MS);
        }

        /**
         * Lines go to the file and to a spare that began later. When the spare holds a third of
         * `fileBytes` it replaces the file, which is so a whole stream at every moment.
         */
        void fill(String path, Outbox from) {
            File spare = new File(path + ".next");
            try {
                for (boolean first = true;; first = false) {
                    try (OutputStream whole = new FileOutputStream(path, !first);
                         OutputStream part = new FileOutputStream(spare)) {
                        part.write(first ? new byte[0] : lineOf(hello(false)));
                        if (pour(from, whole, part) == Outbox.END) {
                            break;
                        }
                    }
                    File file = new File(path); // Windows renames onto no file that exists.
                    if (!spare.renameTo(file) && !(file.delete() && spare.renameTo(file))) {
                        throw new IOException("it cannot be replaced");
                    }
                }
            } catch (IOException | InterruptedException | RuntimeException failure) {
                error = "cannot write " + path + ": " + failure;
            }
            spare.delete();
            end(from);
        }

        /** Writes lines up to the next marker, and returns that. */
        private byte[] pour(Outbox from, OutputStream... outputs)
            throws IOException, InterruptedException {
            while (true) {
                if (from.lines.isEmpty()) {
                    catchUp(false);
                }
                byte[] line = from.lines.take();
                if (line.length == 0) {
                    return line;
                }
                for (OutputStream output : outputs) {
                    output.write(line);
                }
                from.backlog.addAndGet(-line.length);
            }
        }

        private void listen(InputStream input, Outbox to) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            try {
                for (int next; (next = input.read()) >= 0 && line.size() < LONGEST_REQUEST;) {
                    line.write(next);
                    if (next == '\n') {
                        obey(parse(new String(line.toByteArray(), UTF_8)), to);
                        line.reset();
                    }
                }
                error = running ? "the studio ended, or wants another token" : error;
            } catch (IOException | RuntimeException failure) {
                error = failure.toString();
            }
            end(to);
        }

        private synchronized void obey(Map<String, List<String>> request, Outbox to) {
            List<String> n = request.get("n"), names = request.get("spaces");
            if (to != outbox) {
                return;
            }
            if (Arrays.asList("ping").equals(request.get("type")) && n != null && !overflows(2)) {
                write(json().text("type", "pong").number("n", Double.parseDouble(n.get(0)))
                    .number("t", probe.time()));
            } else if (Arrays.asList("watch").equals(request.get("type")) && names != null) {
                for (Space space : spaces.values()) {
                    if (!wants(space.name) && names.contains(space.name)) {
                        space.forget();
                    }
                }
                watched = names;
                catchUp(false);
            }
        }

        /** For each key of a line, the texts and whole numbers that follow it. */
        private static Map<String, List<String>> parse(String line) {
            Map<String, List<String>> members = new HashMap<>();
            List<String> values = new ArrayList<>();
            for (Matcher token = TOKEN.matcher(line); token.find();) {
                if (token.group(2) != null) {
                    members.put(token.group(1), values = new ArrayList<>());
                } else {
                    values.add(token.group(1) == null ? token.group(3) : unescape(token.group(1)));
                }
            }
            return members;
        }

        private static String unescape(String text) {
            StringBuffer plain = new StringBuffer();
            Matcher escape = ESCAPE.matcher(text);
            while (escape.find()) {
                String hex = escape.group(1), letter = escape.group(2);
                int control = hex == null ? "bfnrt".indexOf(letter) : -1;
                escape.appendReplacement(plain, "");
                plain.append(hex != null ? (char) Integer.parseInt(hex, 16)
                    : control < 0 ? letter.charAt(0) : "\b\f\n\r\t".charAt(control));
            }
            return escape.appendTail(plain).toString();
        }
    }
}
