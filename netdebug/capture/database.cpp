#include "netdebug/capture/database.h"

#include <sqlite3.h>

#include <system_error>

namespace seedscope::capture {
namespace {

constexpr int patienceMilliseconds = 5000;

void check(sqlite3* database, int code) {
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return;
    case SQLITE_FULL:
        throw Trouble("the disk is full");
    case SQLITE_BUSY:
        throw Trouble("another program has locked it");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
        throw Trouble(std::string("it is damaged: ") + sqlite3_errmsg(database));
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (const int cause = sqlite3_system_errno(database); cause != 0) {
            throw Trouble(std::generic_category().message(cause));
        }
        [[fallthrough]];
    default:
        throw Trouble(sqlite3_errstr(code));
    }
}

} // namespace

Query::Query(Prepare, sqlite3* database, std::string_view sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    check(database, sqlite3_prepare_v2(database, sql.data(), static_cast<int>(sql.size()),
                                       &statement, nullptr));
    statement_.reset(statement);
}

void Query::bind(int place, std::int64_t value) {
    check(database_, sqlite3_bind_int64(statement_.get(), place, value));
}

void Query::bind(int place, double value) {
    check(database_, sqlite3_bind_double(statement_.get(), place, value));
}

void Query::bind(int place, std::string_view text) {
    check(database_, sqlite3_bind_text64(statement_.get(), place, text.data(), text.size(),
                                         SQLITE_STATIC, SQLITE_UTF8));
}

void Query::bind(int place, Blob blob) {
    check(database_, sqlite3_bind_blob64(statement_.get(), place, blob.bytes.data(),
                                         blob.bytes.size(), SQLITE_STATIC));
}

bool Query::next() {
    const int code = sqlite3_step(statement_.get());
    check(database_, code);
    return code == SQLITE_ROW;
}

bool Query::isNull(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Query::whole(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Query::number(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string_view Query::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const std::filesystem::path& file, bool create)
    : database_(nullptr, sqlite3_close_v2) {
    // A relative name that starts with "file:" would be taken for a URI.
    const std::string name = file.empty() ? "" : ("." / file).string();
    sqlite3* database = nullptr;
    // Even a reader may write: it rolls back the commit that a crash has cut short.
    const int code =
        sqlite3_open_v2(name.c_str(), &database,
                        SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
    database_.reset(database);
    check(database, code);
    sqlite3_busy_timeout(database, patienceMilliseconds);
    // Files come from other people, and these would run what a file says.
    for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                              SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(database, feature, 0, nullptr);
    }
}

void Database::script(const std::string& sql) {
    check(database_.get(), sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::whole(std::string_view sql) {
    Query row = query(sql);
    return row.next() ? row.whole(0) : 0;
}

int Database::changes() const {
    return sqlite3_changes(database_.get());
}

void Database::rollBack() {
    // It fails where SQLite has rolled back by itself.
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::copyTo(Database& copy, const std::function<void()>& pause) {
    constexpr int pagesAtOnce = 2048;
    const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
        sqlite3_backup_init(copy.database_.get(), "main", database_.get(), "main"),
        sqlite3_backup_finish);
    int code = backup ? SQLITE_OK : sqlite3_errcode(copy.database_.get());
    while (code == SQLITE_OK) {
        pause();
        code = sqlite3_backup_step(backup.get(), pagesAtOnce);
    }
    check(copy.database_.get(), code);
}

} // namespace seedscope::capture
