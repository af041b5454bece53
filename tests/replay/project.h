#pragma once

#include "netdebug/capture/capture.h"
#include "tests/support/command_line.h"
#include "tests/support/worlds.h"

namespace seedscope::test {

/// A rare room that someone has filled with monsters, using the wrong ink for its floor.
inline const QStringList pantry = {"###+###", "#mmmmm#", "#mmmmm#", "+mmmmm+",
                                   "#mmmmm#", "#mmmmm#", "###+###"};

/// A designer's folder: `area.recipe`, its `rooms`, and a place for captures in `bugs`.
class Project : public Folder {
public:
    static constexpr const char* expectation = "spawn_count < 25";

    Project() {
        drawRooms();
        QDir(path()).mkdir("bugs");
        succeed({"generate", "jigsaw", "--set", "room_set=rooms", "--set", "room_count=12", "--set",
                 "sprawl=0.5", "--set", "tileset=marble", "-o", "area.recipe"});
    }

    void drawRooms() {
        draw("rooms/crossroads.png", crossroads);
        draw("rooms/hall.png", {"###+###", "#.....#", "+..c..+", "#.....#", "###+###"});
        draw("rooms/passage.png", {"######", "+....+", "######"});
        draw("rooms/shaft.png", {"#+#", "#.#", "#.#", "#.#", "#+#"});
        draw("rooms/pantry.png", pantry);
        write("rooms/rooms.txt", "[room pantry]\nweight = 0.05\n\n[room hall]\nweight = 2\n");
    }

    void mendPantry() { draw("rooms/pantry.png", QStringList(pantry).replaceInStrings("m", ".")); }

    void removeRooms() const { QDir(filePath("rooms")).removeRecursively(); }

    [[nodiscard]] Finished run(const QStringList& arguments) const {
        return runCli(arguments, path());
    }

    void succeed(const QStringList& arguments) const {
        if (const Finished done = run(arguments); done.status != 0) {
            must<void>(badInput("{}", done.err.toStdString()));
        }
    }

    /// The first that a sweep finds.
    [[nodiscard]] QString seedWhere(const QString& where) const {
        return run({"sweep", "area.recipe", "--seeds", "1..500", "--where", where, "--json"})
            .json()["matches"][0]
            .toString();
    }

    void captureBug(const QString& file) const {
        succeed({"capture", "area.recipe", "--seed", seedWhere("spawn_count >= 25"), "--expect",
                 expectation, "--note", "far too many monsters", "-o", file});
    }

    /// Makes a capture what an older version, or the studio, would have written.
    void edit(const QString& file, const std::function<void(Capture&)>& change) const {
        Capture capture = must(readCapture(at(file)));
        change(capture);
        must(writeCapture(capture, at(file)));
    }
};

} // namespace seedscope::test
