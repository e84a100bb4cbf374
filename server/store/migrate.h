#pragma once

#include <set>
#include <span>
#include <string>

#include "server/embedded_file.h"
#include "server/store/database.h"

namespace blurlan::store {

// Applies the migrations that the database lacks, all or none. Refuses a database from a newer server.
absl::Status Migrate(Database& database, std::span<const EmbeddedFile> migrations = MigrationFiles());
// The same, within the caller's transaction.
absl::Status Migrate(Sql& sql, std::span<const EmbeddedFile> migrations = MigrationFiles());

// Keeps others from migrating until the transaction ends.
absl::Status LockMigrations(Sql& sql);

// Their names, and none for a new database. Refuses one from a newer server, and changes nothing.
absl::StatusOr<std::set<std::string>> AppliedMigrations(
    Sql& sql, std::span<const EmbeddedFile> known = MigrationFiles());

}  // namespace blurlan::store
