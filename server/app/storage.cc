#include "server/app/storage.h"

#include <iostream>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/store/migrate.h"

namespace blurlan::app {

absl::StatusOr<Storage> OpenStorage(const Options& options, const DataFolder& folder) {
  Storage storage;
  std::string url = options.database_url;
  if (url.empty()) {
    ASSIGN_OR_RETURN(storage.postgres, store::PrivatePostgres::Start(folder.path()));
    url = storage.postgres->url();
  }
  storage.database = std::make_unique<store::Database>(url);
  ASSIGN_OR_RETURN(storage.derivation, store::Derivation::Open(url));
  RETURN_IF_ERROR(store::Migrate(*storage.database));
  return storage;
}

absl::Status Rebuild(const Options& options) {
  std::error_code ignored;
  if (options.database_url.empty() && !std::filesystem::exists(options.data / "postgres", ignored)) {
    return absl::NotFoundError(
        absl::StrCat(options.data.string(), " holds no database; name the server's folder with --data."));
  }
  const auto explain = [&](const absl::Status& status) {
    if (!absl::IsAlreadyExists(status)) return status;
    return absl::AlreadyExistsError(
        absl::StrCat("The server is running; ask it to rebuild with `blurlan rebuild "
                     "--config ",
                     (options.data / "referee.conf").string(), "`."));
  };
  const absl::StatusOr<DataFolder> folder = DataFolder::Hold(options.data);
  if (!folder.ok()) return explain(folder.status());
  const absl::StatusOr<Storage> storage = OpenStorage(options, *folder);
  if (!storage.ok()) return explain(storage.status());
  ASSIGN_OR_RETURN(const store::Derivation::Counts counts, storage->derivation->Rebuild());
  std::cout << "Rebuilt. Matches: " << counts.matches << ", from streams: " << counts.streams << ".\n";
  return absl::OkStatus();
}

}  // namespace blurlan::app
