#include "server/app/storage_standby.h"

#include <spdlog/spdlog.h>

#include <chrono>
#include <thread>
#include <utility>

#include "proto/status_macros.h"
#include "server/store/migrate.h"

namespace blurlan::app {
namespace {

// After an outage the lock is free although its server lives, and that one should have it back.
constexpr int kGraceSeconds = 5;

// It only looks, as a place in the lock's queue would take it from a server that is reconnecting.
absl::StatusOr<bool> LockIsFree(const std::string& url, std::unique_ptr<store::Connection>& connection) {
  if (!connection) {
    ASSIGN_OR_RETURN(connection, store::Connection::Open(url));
  }
  bool free = false;
  RETURN_IF_ERROR(connection->Transact([&](store::Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(store::AppliedMigrations(sql).status());
    ASSIGN_OR_RETURN(const store::Rows rows,
                     sql.Query("SELECT pg_try_advisory_xact_lock(hashtext('blurlan writer'))", {}));
    free = rows[0].Bool(0);
    return absl::OkStatus();
  }));
  return free;
}

}  // namespace

absl::Status StandBy(const std::string& database_url) {
  std::unique_ptr<store::Connection> connection;
  std::string said;
  const auto say = [&](const std::string& news) {
    if (std::exchange(said, news) != news) spdlog::info("{}", news);
  };
  for (int grace_s = 0;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const absl::StatusOr<bool> free = LockIsFree(database_url, connection);
    if (absl::IsFailedPrecondition(free.status())) return free.status();
    if (!free.ok()) {
      connection.reset();
      grace_s = kGraceSeconds;
      say("Still standing by. " + std::string(free.status().message()));
    } else if (!*free) {
      grace_s = 0;
      say("Another blurlan server is using this database; standing by to take over when it stops.");
    } else if (--grace_s < 0) {
      say("No other server holds the database; taking over.");
      return absl::OkStatus();
    }
  }
}

}  // namespace blurlan::app
