#include "netdebug/protocol/messages.h"

#include "genlib/core/text.h"

#include <xxhash.h>

namespace seedscope::protocol {

Id Id::spelt(std::string_view text) {
    const auto number = parseNumber<EntityKey>(text);
    if (number && (text.front() != '0' || text.size() == 1)) {
        return {*number};
    }
    return {XXH3_64bits(text.data(), text.size()), std::string(text)};
}

} // namespace seedscope::protocol
