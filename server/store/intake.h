// What the server makes of an upload: which records are new, which conflict, who may add them, and the ack.
// It knows no SQL, so the same code runs over PostgreSQL and in the simulation.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "absl/status/statusor.h"
#include "blurlan/v1/ingest.pb.h"
#include "proto/seq_set.h"
#include "server/store/access.h"

namespace blurlan::store {

// The stored captures, within one transaction.
class CaptureTables {
 public:
  struct Stream {
    int64_t number = 0;
    AgentId owner = 0;
    v1::Header header;
    SeqSet stored;
  };

  virtual ~CaptureTables() = default;
  // Opens the stream for this agent if it is new. Parallel uploads of one stream take turns from here on.
  virtual absl::StatusOr<Stream> LockStream(AgentId agent, const v1::Header& header) = 0;
  // Visits the stored records between the two, both included, in order of seq.
  virtual absl::Status ReadRecords(const Stream& stream, uint64_t first_seq, uint64_t last_seq,
                                   const std::function<void(const v1::Record&)>& visit) = 0;
  // The records have consecutive seqs, none of them stored yet.
  virtual absl::Status AddBatch(const Stream& stream, std::span<const v1::Record* const> records) = 0;
  // Stores `stream.stored`, as a new revision.
  virtual absl::Status PutRanges(const Stream& stream, bool fills_hole) = 0;
  // Repeating either changes nothing.
  virtual absl::Status AddConflict(const Stream& stream, AgentId agent, const v1::Record& record) = 0;
  virtual absl::Status AddSilence(const Stream& stream, uint64_t after_seq) = 0;
};

class CaptureStore {
 public:
  using Change = std::function<absl::Status(CaptureTables&)>;

  virtual ~CaptureStore() = default;
  // Succeeds only once the change survives a power cut. It may run the change more than once, and after a
  // failure the change may still have been committed.
  virtual absl::Status Transact(const Change& change) = 0;
};

// With the claim's hash in place of the claim.
v1::Header StoredHeader(v1::Header header);

// StoreUpload, over any store.
absl::StatusOr<v1::UploadReply> TakeUpload(CaptureStore& store, AgentId agent,
                                           const v1::UploadRequest& request);

}  // namespace blurlan::store
