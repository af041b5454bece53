// The Java game of the conformance test; see ../game.h.
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import java.io.File;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import seedscope.SeedscopeProbe;
import seedscope.SeedscopeProbe.*;

public final class Game {
    /** Has the members of libGDX's GLProfiler that the probe reads. */
    public static final class Profiler {
        public static final class FloatCounter {
            public float total = 600;
        }

        public int getCalls() { return 90; }
        public int getDrawCalls() { return 12; }
        public int getTextureBindings() { return 3; }
        public int getShaderSwitches() { return 2; }
        public FloatCounter getVertexCount() { return new FloatCounter(); }
    }

    static final SeedscopeProbe probe = new SeedscopeProbe();

    static long setting(String name, long otherwise) {
        return System.getenv(name) == null ? otherwise : Long.parseLong(System.getenv(name));
    }

    static double[] point(double... axes) {
        return axes;
    }

    static Map<String, Double> pairs(String first, double one, String second, double other) {
        Map<String, Double> pairs = new HashMap<>();
        pairs.put(first, one);
        pairs.put(second, other);
        return pairs;
    }

    static void values() {
        World world = new World().tile('#', "wall", false).tile('.', "floor", true);
        world.level = "cave";
        world.digest = "ab12";
        world.seed = 9007199254740993L;
        world.rows = new String[] {"#.", ".."};
        world.tileSize = 16;
        world.origin = point(-8, 0.5);
        probe.at(1.5).world(world);
        probe.at(1.5).relevant("p1", Arrays.asList(7, "hero"));
        for (int tick = 1; tick <= 2; ++tick) {
            try (Frame frame = probe.at(1 + tick).frame(tick)) {
                frame.entity(7, 1.23456, -tick).kind("monster").box(16, 8)
                    .circle(2.5, ShapeRole.ATTACK, 4, 0).prop("hp", 40 - 10 * tick)
                    .prop("mood", "calm");
                frame.entity("hero", 1000.5, 0).velocity(0.25, -4).rotation(1.5)
                    .predicted(tick == 1).teleported(tick == 2);
            }
        }
        Moment late = probe.at(3.25);
        try (Frame frame = late.partialFrame()) {
            frame.entity(-8, 0, 0);
        }
        late.correction("hero", point(1, 2), point(3, 4), 9);
        late.hit(1, "hero", 7, false, 2.125);
        late.net(0.05, 0.25, 1200, 300, Arrival.LATE);
        late.counters(pairs("drawCalls", 12, "frameTime", 0.016));
        late.draw("paths", new Drawing().line(point(0, 0), point(1, 1)).label("goal", 1, 1));
        late.mark("\"\u00e9\\\n\1\ud83d\ude00", point(5, 6), "iVBORw0KGgo=");
        late.suspend();
        late.resume();
        try (Frame frame = probe.at(4, "arena").frame()) {
            frame.entity(1, 1, 2, 3);
        }
        probe.at(5, "arena").close();
    }

    static void badValues() {
        for (int t = 1; t <= 2; ++t) {
            try (Frame frame = probe.at(t).frame()) {
                frame.entity(1, NaN, 0).kind("lost");
                frame.entity(null, 0, 0);
                frame.entity(2, 1, 2).kind(null).velocity(POSITIVE_INFINITY, 0).rotation(NaN)
                    .box(NaN, 1).prop("hp", NaN).prop("name", "a\ud800b");
            }
        }
        probe.at(NaN).mark("never");
        Moment moment = probe.at(3);
        moment.correction(2, point(NaN, 0), null, null);
        moment.hit(null, null, null);
        moment.world(null);
        moment.glCounters("no profiler", 0);
        moment.net(NaN, 0.5, NaN, NaN, null);
        moment.counters(pairs("bad", POSITIVE_INFINITY, "good", 1));
        moment.mark(null, NaN, 0);
    }

    static void crowd() throws InterruptedException {
        String padding = new String(new char[(int) setting("PADDING", 0)]).replace('\0', 'x');
        File stop = new File(System.getenv("STOP_FILE"));
        for (int tick = 1; tick <= setting("TICKS", 1 << 30) && !stop.exists(); ++tick) {
            for (String space : (setting("SPACES", 0) != 0 ? "a b" : "").split(" ")) {
                try (Frame frame = probe.at(tick / 64.0, space).frame(tick)) {
                    frame.entity(1, tick, 0).kind("monster").teleported(tick == 5);
                    frame.entity(2, tick, 1).predicted(tick < 200)
                        .prop("load", padding + "_" + tick);
                }
            }
            System.out.println("tick " + tick);
            Thread.sleep(2);
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        // A decimal comma, and an I whose lower case has no dot.
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        World world = new World();
        world.level = "too early";
        probe.now().world(world);
        probe.now().mark("too early");
        System.out.println(probe.now().wanted() ? "wanted 1" : "wanted 0");
        Options options = new Options(Role.SERVER, "game");
        options.game = "conformance";
        options.build = "b1";
        options.up = "y";
        options.tickRate = 64;
        options.interpDelay = 0.1;
        options.token = System.getenv("TOKEN");
        options.frameRate = setting("FRAME_RATE", 0);
        options.queueBytes = setting("QUEUE_BYTES", options.queueBytes);
        options.fileBytes = setting("FILE_BYTES", options.fileBytes);
        if (System.getenv("FILE") != null) {
            probe.record(options, System.getenv("FILE"));
        } else {
            probe.dial(options, "127.0.0.1", (int) setting("PORT", 0));
        }
        String play = System.getenv("PLAY");
        if (play.equals("crowd")) {
            world.level = "cave";
            probe.at(0).world(world);
            probe.at(0).relevant("p1", Arrays.asList(1, 2));
        }
        while (setting("IMPATIENT", 0) == 0 && !probe.at(0).wanted()) {
            Thread.sleep(2);
        }
        switch (play) {
            case "values": values(); break;
            case "badValues": badValues(); break;
            case "glCounters": probe.at(1).glCounters(new Profiler(), 0.016); break;
            default: crowd();
        }
        System.out.println("ending " + probe.error());
        if (setting("FORGETS_STOP", 0) == 0) {
            probe.stop();
        }
    }
}
