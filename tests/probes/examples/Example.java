import seedscope.SeedscopeProbe;
import seedscope.SeedscopeProbe.*;

public final class Example {
    static final class Monster {
        int id = 7;
        float x, y;
    }

    static final Monster[] monsters = {new Monster()};
    static boolean running = true;

    static void simulate() throws InterruptedException {
        running = ++monsters[0].x < 100;
        Thread.sleep(16);
    }

    public static void main(String[] arguments) throws InterruptedException {
        SeedscopeProbe probe = new SeedscopeProbe();
        probe.dial(new Options(Role.SERVER, "server"));
        while (running) {
            simulate();
            try (Frame frame = probe.now().frame()) {
                for (Monster monster : monsters) {
                    frame.entity(monster.id, monster.x, monster.y).kind("monster").box(16, 16);
                }
            }
        }
    }
}
