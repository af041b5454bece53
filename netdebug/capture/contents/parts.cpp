#include "netdebug/capture/contents/parts.h"

#include "genlib/core/digest.h"
#include "netdebug/capture/codec/compression.h"
#include "netdebug/capture/contents/codecs.h"

namespace seedscope::capture {
namespace {

constexpr std::uint64_t contentsFormat = 1;
constexpr std::string_view indexName = "index";
constexpr std::size_t sliceBytes = std::size_t{32} << 20U;

void checkSize(std::string_view name, std::uint64_t size) {
    const std::uint64_t mostMebibytes = name == "result"    ? 512
                                        : name == "outline" ? 16
                                        : name == indexName ? 1
                                                            : 128;
    if (size > mostMebibytes << 20U) {
        throw Trouble(
            fmt::format("the size of its {} is past the limit of {} MiB", name, mostMebibytes));
    }
}

void insert(Database& database, std::string_view name, std::string_view bytes) {
    constexpr std::size_t small = std::size_t{1} << 20U;
    checkSize(name, bytes.size());
    for (std::size_t start = 0; start < bytes.size(); start += sliceBytes) {
        const std::string packed =
            compress({std::string(bytes.substr(start, sliceBytes))}, bytes.size() < small ? 6 : 1);
        database.run("INSERT INTO contents (part, bytes) VALUES (?, ?)", name, Blob{packed});
    }
}

[[noreturn]] void refuseAsDamaged(std::string_view name) {
    throw Trouble(fmt::format("it is damaged: the checksum of its {} does not match", name));
}

std::string fetch(Database& database, std::string_view name, std::uint64_t mostBytes) {
    std::string bytes;
    for (Query row = database.query("SELECT bytes FROM contents WHERE part = ? ORDER BY id", name);
         bytes.size() <= mostBytes && row.next();) {
        try {
            bytes += decompress(row.bytes(0));
        } catch (const Trouble&) {
            refuseAsDamaged(name);
        }
    }
    return bytes;
}

} // namespace

static void code(Coder& coder, PartReader::Entry& entry) {
    coder(entry.size, entry.digest);
}

void writeParts(Database& database, const NamedParts& parts) {
    database.script("PRAGMA secure_delete = ON; BEGIN; DROP TABLE IF EXISTS contents; "
                    "CREATE TABLE contents (id INTEGER PRIMARY KEY, part TEXT NOT NULL, "
                    "bytes BLOB NOT NULL);");
    std::map<std::string, PartReader::Entry> index;
    for (const auto& [name, bytes] : parts) {
        index[name] = {bytes.size(), Digest().add(bytes).text()};
        insert(database, name, bytes);
    }
    insert(database, indexName, encoded(contentsFormat) + encoded(index));
    database.run("COMMIT");
}

PartReader::PartReader(Database& database) : database_(database) {
    if (!database.query("PRAGMA table_info(contents)").next()) {
        // A list of tables that has lost this one must not pass for a plain recording's.
        if (Query check = database.query("PRAGMA quick_check(sqlite_schema)");
            !check.next() || check.bytes(0) != "ok") {
            throw Trouble("it is damaged: its list of tables does not add up");
        }
        return;
    }
    const std::string bytes = fetch(database, indexName, 0);
    if (bytes.empty()) {
        refuseAsDamaged(indexName);
    }
    checkSize(indexName, bytes.size());
    Coder coder(bytes);
    std::uint64_t format = 0;
    coder(format);
    if (format > contentsFormat) {
        throw Trouble(fmt::format("it is from a newer Seedscope: its contents have format {}, and "
                                  "this one reads up to {}",
                                  format, contentsFormat));
    }
    coder(index_);
}

std::string PartReader::read(std::string_view name) const {
    const auto entry = index_.find(name);
    if (entry == index_.end()) {
        return {};
    }
    checkSize(name, entry->second.size);
    std::string bytes = fetch(database_, name, entry->second.size);
    if (Digest().add(bytes).text() != entry->second.digest) {
        refuseAsDamaged(name);
    }
    return bytes;
}

} // namespace seedscope::capture
