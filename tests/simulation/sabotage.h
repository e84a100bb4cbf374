// Rules broken on purpose, outside the product, to show that the simulation notices.
#pragma once

#include <algorithm>

#include "proto/status_macros.h"
#include "server/store/intake.h"

namespace blurlan::simulation {

enum class Sabotage {
  kNone,
  kAckBeforeSync,  // The database reports a commit that is not yet on its disk.
  kNoDedupe,       // See ForgetfulStore.
};

// Hides from the ingest logic that it already has the records of a request.
class ForgetfulStore final : public store::CaptureStore {
 public:
  ForgetfulStore(CaptureStore& store, store::AgentId agent, const v1::UploadRequest& request)
      : store_(store), agent_(agent), request_(request) {}

  absl::Status Transact(const Change& change) override {
    return store_.Transact([&](store::CaptureTables& tables) -> absl::Status {
      ASSIGN_OR_RETURN(store::CaptureTables::Stream stream, tables.LockStream(agent_, request_.header()));
      SeqSet others;
      for (uint64_t seq = 1; seq <= stream.stored.last(); ++seq) {
        const bool repeated = std::ranges::count(request_.records(), seq, &v1::Record::seq) > 0;
        if (stream.stored.Contains(seq) && !repeated) others.Add(seq, seq);
      }
      stream.stored = others;
      RETURN_IF_ERROR(tables.PutRanges(stream, false));
      return change(tables);
    });
  }

 private:
  CaptureStore& store_;
  const store::AgentId agent_;
  const v1::UploadRequest& request_;
};

}  // namespace blurlan::simulation
