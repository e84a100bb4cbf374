#include <pqxx/pqxx>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/store/sql.h"
#include "server/store/sql_session.h"

// 6.4 deprecates its switch for reconnecting but still reconnects, and 7.10 deprecates what 6.4 alone has.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace blurlan::store {
namespace {

// libpq adds hints on further lines.
std::string Cause(const std::exception& error) {
  std::string cause = error.what();
  cause = cause.substr(0, cause.find('\n'));
  absl::RemoveExtraAsciiWhitespace(&cause);
  return cause;
}

// Whatever went wrong, nothing is acked, and trying again is safe.
absl::Status Failure(const std::exception& error) {
  return absl::UnavailableError(absl::StrCat("The server's database failed (", Cause(error),
                                             "); check that it runs and has disk space."));
}

class PqxxSql final : public Sql {
 public:
  explicit PqxxSql(pqxx::work& work) : work_(work) {}

  absl::StatusOr<Rows> Query(const std::string& statement, const std::vector<Value>& parameters) override
      try {
    const pqxx::result result = parameters.empty() ? work_.exec(statement) : Execute(statement, parameters);
    Rows rows;
    rows.reserve(result.size());
    for (const auto& row : result) {
      std::vector<std::string> cells;
      cells.reserve(row.size());
      for (const auto& field : row) cells.emplace_back(field.c_str(), field.size());
      rows.emplace_back(std::move(cells));
    }
    return rows;
  } catch (const std::exception& error) {
    return Failure(error);
  }

 private:
  pqxx::result Execute(const std::string& statement, const std::vector<Value>& parameters) {
#if PQXX_VERSION_MAJOR < 7
    std::vector<const char*> texts;
    texts.reserve(parameters.size());
    for (const Value& parameter : parameters) texts.push_back(parameter.text().c_str());
    return work_.exec_params(statement, pqxx::prepare::make_dynamic_params(texts));
#else
    pqxx::params texts;
    for (const Value& parameter : parameters) texts.append(pqxx::zview(parameter.text()));
    return work_.exec_params(statement, texts);
#endif
  }

  pqxx::work& work_;
};

class PqxxConnection final : public Connection {
 public:
  explicit PqxxConnection(const std::string& url) : connection_(url), quiet_(connection_) {
#if PQXX_VERSION_MAJOR < 7
    connection_.inhibit_reactivation(true);
#endif
  }

  absl::Status Transact(const Work& work) override try {
    pqxx::work transaction(connection_);
    PqxxSql sql(transaction);
    RETURN_IF_ERROR(work(sql));
    transaction.commit();
    return absl::OkStatus();
  } catch (const std::exception& error) {
    return Failure(error);
  }

  bool broken() const override { return !connection_.is_open(); }

 private:
  pqxx::connection connection_;
  pqxx::quiet_errorhandler quiet_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(const std::string& url) try {
  std::unique_ptr<Connection> connection = std::make_unique<PqxxConnection>(WithTimeouts(url));
  RETURN_IF_ERROR(connection->Transact(PrepareSession));
  return connection;
} catch (const std::exception& error) {
  return absl::UnavailableError(
      absl::StrCat("Cannot reach the database (", Cause(error),
                   "); check that PostgreSQL runs, has disk space and is at that address."));
}

}  // namespace blurlan::store
