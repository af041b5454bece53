#include "tests/capture/contents/captures.h"

#include "tests/tiled/maps.h"
#include "widgets/render/picture.h"

namespace seedscope::test {

Capture captureOf(std::string_view source, const Assignments& assignments) {
    return {.seed = must(captureSeed(planOf(source, assignments)))};
}

Capture fullCapture(const Folder& folder) {
    saveRoomSet(folder.filePath("game/rooms"));
    Recipe recipe = recipeOf("jigsaw", {"room_set=" + folder.at("game/rooms"), "room_count=5"});
    recipe.seed = 18446744073709551615U;
    recipe.goals["short"] = {{"room_count", {2, std::numeric_limits<double>::infinity()}}};
    CapturedSeed seed = must(captureSeed(must(tryPlan(recipe)), "room_count > 5"));

    Artifact result = *seed.result;
    const auto add = [&](const char* name, auto content) {
        result.layers.push_back({name, name, std::move(content)});
    };
    add("field", FieldLayer{{3, 2, 0.25F}, 2, {0xff102030, 0x80ffffff, 0xff00ff00}});
    add("image", ImageLayer{{2, 3, 1}, {0, 0x40ff0000}});
    add("roads", GraphLayer{{{1, 1}, {8.5, 3}}, {{0, 1}}, Glyph::Star, 0xff00ffff});
    add("curves", CurvesLayer{{{-7, {{0, 0}, {3, 9}, {9, 9}}}}, 0xff0000ff, 0.5});
    add("text", TextLayer{{"Aldric", "Ünal"}});
    add("bytes", BytesLayer{{0, 128, 255}});
    seed.digest = digestOf(result);
    seed.result = std::make_shared<const Artifact>(std::move(result));
    return {.note = "The chest is out of reach.\nSecond line: ü",
            .seed = std::move(seed),
            .incident = Incident{1,
                                 3.5,
                                 "stuck",
                                 {{"server", "server", "a1b2c3"}, {"p1", "client", "d4e5f6"}},
                                 {{"speed-mismatch", "p1", {"7"}, 1.5, 3, "p1 moves 7 faster"}}},
            .view = {"design", Rect{1, 2, 30, 20}, Point{4.5, 6.5}, 2.25, {{"grid", "on"}}},
            .screenshot = sheetPng(2)};
}

Capture reopened(const Capture& capture) {
    const Folder folder;
    must(writeCapture(capture, folder.at("a.seedcap")));
    return must(readCapture(folder.at("a.seedcap")));
}

QImage pictureOf(const Artifact& artifact) {
    LayerChoices all;
    for (const Layer& layer : artifact.layers) {
        all.shown[layer.name] = true;
    }
    return Picture(artifact).toImage({320, 240}, all);
}

std::string saveRoomsBesideTilesets(Folder& folder) {
    saveTileset(folder.filePath("game/tilesets"));
    const std::string map = roomMap(
        {5, 5}, tileLayer("name='Ground'", {QString(25, '1')}) +
                    tileLayer("name='Walls'", {"22322", "2...2", "3...3", "2...2", "22322"}));
    folder.write("game/rooms/cross.tmx",
                 QByteArray::fromStdString(map).replace("art/", "../tilesets/art/"));
    return folder.at("game/rooms");
}

capture::NamedParts partsIn(const std::string& file) {
    capture::Database database(file, false);
    const capture::PartReader reader(database);
    capture::NamedParts parts;
    for (const char* name : {"outline", "screenshot", "assets", "result"}) {
        parts[name] = reader.read(name);
    }
    return parts;
}

void replacePart(const std::string& file, const std::string& name, const std::string& bytes) {
    capture::NamedParts parts = partsIn(file);
    parts[name] = bytes;
    capture::Database database(file, false);
    writeParts(database, parts);
}

} // namespace seedscope::test
