#pragma once

#include "netdebug/capture/codec/bytes.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

struct sqlite3;
struct sqlite3_stmt;

// A thin layer over SQLite, whose failures it throws as `Trouble`.
namespace seedscope::capture {

struct Blob {
    std::string_view bytes;
};

class Query {
public:
    /// The values have to outlive the query.
    template <class... Values>
    Query(sqlite3* database, std::string_view sql, const Values&... values)
        : Query(Prepare{}, database, sql) {
        [[maybe_unused]] int place = 0;
        (bind(++place, values), ...);
    }

    /// False after the last row.
    bool next();

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t whole(int column) const;
    [[nodiscard]] double number(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;

private:
    struct Prepare {};

    Query(Prepare, sqlite3* database, std::string_view sql);
    void bind(int place, std::int64_t value);
    void bind(int place, int value) { bind(place, std::int64_t{value}); }
    void bind(int place, double value);
    void bind(int place, std::string_view text);
    void bind(int place, Blob blob);

    template <class Value>
    void bind(int place, const std::optional<Value>& value) {
        if (value) {
            bind(place, *value);
        }
    }

    sqlite3* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
public:
    /// An empty path gives a temporary file, which goes with this object or with the process.
    Database(const std::filesystem::path& file, bool create);

    /// Any number of statements.
    void script(const std::string& sql);

    template <class... Values>
    [[nodiscard]] Query query(std::string_view sql, const Values&... values) {
        return Query(database_.get(), sql, values...);
    }

    /// Gives the number of rows that it changed.
    template <class... Values>
    int run(std::string_view sql, const Values&... values) {
        query(sql, values...).next();
        return changes();
    }

    /// The first value of the first row, or 0.
    std::int64_t whole(std::string_view sql);

    void rollBack();

    /// Copies everything to an empty database. `pause` is called between steps, and may let others
    /// use this one.
    void copyTo(Database& copy, const std::function<void()>& pause);

private:
    [[nodiscard]] int changes() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

} // namespace seedscope::capture
