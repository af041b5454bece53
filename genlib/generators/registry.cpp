#include "genlib/generators/registry.h"

#include "genlib/core/text.h"
#include "genlib/generators/digger/digger.h"
#include "genlib/generators/island/island.h"
#include "genlib/generators/jigsaw/jigsaw.h"
#include "genlib/generators/rooms/rooms.h"
#include "genlib/generators/streams/streams.h"

namespace seedscope {

std::span<const Generator> generators() {
    static const Generator all[] = {
        islandGenerator(), jigsawGenerator(),  roomsGenerator(),
        diggerGenerator(), streamsGenerator(),
    };
    return all;
}

Result<const Generator*> findGenerator(std::string_view name) {
    return findNamed(generators(), &Generator::name, name, "generator");
}

} // namespace seedscope
