#pragma once

#include "genlib/core/result.h"
#include "netdebug/protocol/messages.h"

namespace seedscope::protocol {

/// Turns one line into a message. It keeps its buffers, so use one for a whole stream.
class Parser {
public:
    Parser();
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser();

    Result<Message> parse(std::string_view line);

    /// Reads `TraitChanges::json` back.
    Result<TraitChanges> parseTraits(std::string_view members);

private:
    struct Buffers;
    std::unique_ptr<Buffers> buffers_;
};

} // namespace seedscope::protocol
