#include "genlib/formats/tiled/node_objects.h"

#include "genlib/core/text.h"
#include "genlib/generators/dungeon/tiled_marks.h"

namespace seedscope::tiled {

void forEachNodeObject(Map& map, std::span<const MarkerType> types,
                       const std::function<void(Object&, Cell)>& visit) {
    std::vector<std::string> names = namesOf(types, &MarkerType::name);
    // These are the generator's, and a designer's object of such a name is no node.
    std::erase_if(names, [](const std::string& name) { return name == "key" || name == "lock"; });
    const Marks marks(map, names);
    const std::function<void(std::vector<MapLayer>&, const Mark&, Point)> walk =
        [&](std::vector<MapLayer>& layers, const Mark& outer, Point offset) {
            for (MapLayer& layer : layers) {
                const Mark mark = marks.of(layer.style, outer);
                walk(layer.layers, mark, offset + layer.style.offset);
                for (Object& object : layer.objects) {
                    if (marks.of(object, mark).role == Role::Node) {
                        visit(object, middleOf(map, object, offset + layer.style.offset));
                    }
                }
            }
        };
    walk(map.layers, {}, {});
}

} // namespace seedscope::tiled
