// How a Derivation goes on when what it reads is damaged.
#include "proto/status_macros.h"
#include "server/store/batches.h"
#include "server/store/damage.h"
#include "server/store/derivation.h"

namespace blurlan::store {

absl::Status Derivation::InSnapshot(const Work& work) {
  absl::Status status = TryInSnapshot(work);
  if (!absl::IsDataLoss(status)) return status;
  met_damage_ = true;
  if (status == DamagedBatchError()) RETURN_IF_ERROR(SetAllDamageAside());
  return TryInSnapshot(work);
}

// A disk that damaged one batch may have damaged many, and one rebuild should do for them all.
absl::Status Derivation::SetAllDamageAside() {
  std::vector<std::string> ids;
  RETURN_IF_ERROR(connection_->Transact([&](Sql& sql) -> absl::Status {
    ASSIGN_OR_RETURN(ids, ListStreamIds(sql));
    return absl::OkStatus();
  }));
  for (const std::string& id : ids) {
    RETURN_IF_ERROR(connection_->Transact([&](Sql& sql) { return SetDamageAside(sql, id); }));
  }
  return absl::OkStatus();
}

// The reconciler can follow a stream that grows, but not one that has lost records.
absl::StatusOr<bool> Derivation::MustStartOver(Sql& sql) const {
  if (met_damage_) return true;
  return ResultsPredateDamage(sql);
}

absl::Status Derivation::StartOverAfterDamage(Sql& sql) {
  ASSIGN_OR_RETURN(const bool must, MustStartOver(sql));
  if (!must) return absl::OkStatus();
  RETURN_IF_ERROR(StartOver(sql));
  return AdvanceStale(sql);
}

}  // namespace blurlan::store
