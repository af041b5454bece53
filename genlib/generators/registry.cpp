#include "genlib/generators/registry.h"

#include "genlib/core/text.h"
#include "genlib/generators/rooms/rooms.h"

namespace seedscope {

std::span<const Generator> generators() {
    static const Generator all[] = {
        roomsGenerator(),
    };
    return all;
}

Result<const Generator*> findGenerator(std::string_view name) {
    return findNamed(generators(), &Generator::name, name, "generator");
}

} // namespace seedscope
