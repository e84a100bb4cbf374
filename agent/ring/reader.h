// Reads a ring file that a game may still be writing. docs/hook.md describes the format.
//
// A ring has one reader, which polls. It reads from a position that it keeps itself, stores the records
// durably, and only then releases them, so a crash at any point loses nothing. Nothing in the file is
// trusted: damage becomes a Gap. An object is for one thread at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/ring/records.h"
#include "agent/ring/status.h"

namespace blurlan::ring {

class MappedFile;
struct Header;

// What never changes in a ring.
struct Identity {
  std::array<uint8_t, 16> stream_id{};
  std::array<uint8_t, 16> claim{};  // A secret: whoever shows it has read the ring, and owns the stream.
  int64_t start_unix_ms = 0;        // When at_ms was 0, by the PC's clock at that time.
  std::string writer_version;       // Such as "0.1.0".

  std::string StreamIdHex() const;  // 32 lower-case digits.
};

// What the writer keeps up to date.
struct State {
  Status status = Status::kStarting;
  std::string status_sentence;  // Valid UTF-8.
  Drops drops;
  // The game ended in good order. A Read after seeing this reaches the last record.
  bool closed = false;
  int64_t heartbeat_at_ms = 0;   // The present at_ms, renewed many times a second while the game runs.
  int64_t wall_minus_at_ms = 0;  // Add an at_ms to get Unix ms by the PC's clock as it is set now.
};

struct Batch {
  std::vector<Record> records;
  uint64_t next_position = 0;  // Can move on with no records, past kinds that this version does not know.
};

class Reader {
 public:
  // Returns null, with one sentence in `error`, for a file that is no ring of this format.
  static std::unique_ptr<Reader> Open(const std::filesystem::path& path, std::string* error);
  ~Reader();

  const Identity& identity() const { return identity_; }
  State state() const;

  // False once the game's process is gone, however it ended, by a file lock that also works through Wine.
  // A Read after that reaches the last record. True where the file system cannot tell.
  bool WriterAlive() const;

  // False when a Read from `position` would find nothing and the game has not closed. It makes no system
  // call.
  bool HasNews(uint64_t position) const;

  // The records from `position` on, which is 0 in a new ring; none if there is nothing new. Frees nothing.
  Batch Read(uint64_t position, size_t max_records = 1024);

  // Lets the writer reuse everything before `position`, and keeps the sequence number for the record that
  // lies there. The two change together, even if the reader is killed.
  void Release(uint64_t position, uint64_t next_seq);
  uint64_t released_position() const;  // 0 in a new ring.
  uint64_t next_seq() const;           // 1 in a new ring.

 private:
  struct Frame;

  Reader(std::unique_ptr<MappedFile> file, Identity identity, uint32_t capacity);
  Header& header() const;
  std::optional<Frame> FrameAt(uint64_t position, uint64_t end) const;
  Record SkipDamage(uint64_t position, uint64_t end) const;

  std::unique_ptr<MappedFile> file_;
  Identity identity_;
  uint32_t capacity_;

  // Where the last good record ended, to count and date the loss if damage follows it.
  uint64_t last_end_ = 0;
  uint32_t next_number_ = 0;
  int64_t last_at_ms_ = 0;
};

}  // namespace blurlan::ring
