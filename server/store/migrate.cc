#include "server/store/migrate.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"

namespace blurlan::store {
namespace {

absl::Status CheckDatabase(Sql& sql) {
  ASSIGN_OR_RETURN(const Rows rows, sql.Query("SELECT current_setting('server_encoding'), "
                                              "has_database_privilege(current_database(), 'CREATE'), "
                                              "to_regclass('schema_migrations') IS NOT NULL",
                                              {}));
  if (rows[0].Text(0) != "UTF8" && rows[0].Text(0) != "SQL_ASCII") {
    return absl::FailedPreconditionError(
        absl::StrCat("The database's encoding is ", rows[0].Text(0),
                     ", which cannot hold every player's name; create one with ENCODING 'UTF8'."));
  }
  if (!rows[0].Bool(1) && !rows[0].Bool(2)) {
    return absl::FailedPreconditionError(
        "The database user may not create tables there; make it the owner of the database.");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Migrate(Database& database, std::span<const EmbeddedFile> migrations) {
  return database.Transact([&](Sql& sql) { return Migrate(sql, migrations); });
}

absl::Status Migrate(Sql& sql, std::span<const EmbeddedFile> migrations) {
  RETURN_IF_ERROR(CheckDatabase(sql));
  RETURN_IF_ERROR(LockMigrations(sql));
  RETURN_IF_ERROR(
      sql.Run("CREATE TABLE IF NOT EXISTS schema_migrations ("
              "  name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"));
  ASSIGN_OR_RETURN(const std::set<std::string> applied, AppliedMigrations(sql, migrations));
  for (const EmbeddedFile& migration : migrations) {
    const std::string name(migration.name);
    if (applied.contains(name)) continue;
    RETURN_IF_ERROR(sql.Run(std::string(migration.content)));
    RETURN_IF_ERROR(sql.Run("INSERT INTO schema_migrations (name) VALUES ($1)", {name}));
  }
  return absl::OkStatus();
}

absl::Status LockMigrations(Sql& sql) {
  return sql.Run("SELECT pg_advisory_xact_lock(hashtext('blurlan migrations'))");
}

absl::StatusOr<std::set<std::string>> AppliedMigrations(Sql& sql, std::span<const EmbeddedFile> known) {
  std::set<std::string> applied;
  ASSIGN_OR_RETURN(Rows rows, sql.Query("SELECT to_regclass('schema_migrations') IS NOT NULL", {}));
  if (!rows[0].Bool(0)) return applied;
  ASSIGN_OR_RETURN(rows, sql.Query("SELECT name FROM schema_migrations", {}));
  for (const Row& row : rows) {
    if (std::ranges::find(known, row.Text(0), &EmbeddedFile::name) == known.end()) {
      return absl::FailedPreconditionError(
          absl::StrCat("The database comes from a newer blurlan (it has migration ", row.Text(0),
                       "); run that version or a later one."));
    }
    applied.insert(row.Text(0));
  }
  return applied;
}

}  // namespace blurlan::store
