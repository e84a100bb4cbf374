#pragma once

#include <memory>
#include <optional>
#include <string>

#include "agent/drain/origin.h"
#include "agent/drain/sight.h"
#include "agent/ring/reader.h"
#include "agent/spool/spool.h"

namespace blurlan::drain {

// Moves one game's records from its ring into the spool, numbering them. The ring gives up a record only
// once the spool has synced it, so a crash between any two steps neither loses nor doubles one.
class RingDrain {
 public:
  enum class Progress { kIdle, kMoved, kFinished };

  RingDrain(std::unique_ptr<ring::Reader> ring, spool::Spool& spool, Origin origin);

  // One batch. After kFinished the game has ended and the spool has all of it, so the ring may be removed.
  absl::StatusOr<Progress> Step();
  // `offset` is of the PC's clock as it is set now. It is spooled if it tells something new.
  absl::Status NoteClockOffset(const v1::ClockOffset& offset);

  // Far cheaper than a Step, but blind to a game that was killed.
  bool HasNews() const { return ring_->HasNews(position_); }
  bool GameEnded() const { return ring_->state().closed || !ring_->WriterAlive(); }
  const ring::Reader& ring() const { return *ring_; }
  const Sight& sight() const { return sight_; }
  const std::string& stream_id() const { return header_.stream_id(); }

 private:
  absl::Status FindPlace();
  absl::Status SpoolUnreportedDrops();
  absl::Status Append(std::vector<v1::Record> records, uint64_t position);

  std::unique_ptr<ring::Reader> ring_;
  spool::Spool& spool_;
  const Origin origin_;
  v1::Header header_;
  Sight sight_;
  uint64_t position_ = 0;
  uint64_t next_seq_ = 0;  // 0 until the place is found.
  std::optional<int64_t> spooled_offset_ms_;
};

}  // namespace blurlan::drain
