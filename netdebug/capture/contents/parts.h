#pragma once

#include "netdebug/capture/database.h"

#include <map>

// The table `contents`: named runs of bytes, packed and checked. Every call may throw `Trouble`.
namespace seedscope::capture {

using NamedParts = std::map<std::string, std::string, std::less<>>;

/// Leaves no trace of the parts that were there before.
void writeParts(Database& database, const NamedParts& parts);

class PartReader {
public:
    explicit PartReader(Database& database);

    /// Empty if the capture never had such a part.
    [[nodiscard]] std::string read(std::string_view name) const;

    struct Entry {
        std::uint64_t size = 0;
        std::string digest;
    };

private:
    Database& database_;
    std::map<std::string, Entry, std::less<>> index_;
};

} // namespace seedscope::capture
