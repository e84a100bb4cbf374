// Writes one stream into a new ring file.
//
// Adding a record never waits, allocates or calls the system. When the reader falls behind, leads are
// refused first. Then samples are dropped and events next, and a Gap with their count precedes the next
// record. Whatever is dropped, a race's records follow its start, and a race that has a start gets its end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "agent/ring/layout.h"
#include "agent/ring/status.h"
#include "agent/ring/system.h"

namespace blurlan::ring {

class Writer {
 public:
  struct Options {
    std::filesystem::path folder;                     // Empty for the default. Created if missing.
    uint32_t capacity_bytes = kDefaultCapacityBytes;  // Brought into range, and up to a power of two.
    int64_t start_unix_ms = 0;
  };

  // Returns null, with one sentence in `error`, if the file cannot be made.
  static std::unique_ptr<Writer> Create(const Options& options, std::string* error);

  const std::filesystem::path& path() const { return path_; }

  // For one thread at a time. Times that run backwards are raised to the last one.
  void StartRace(int64_t at_ms, const RaceStartBody& race);
  void AddSample(int64_t at_ms, std::span<const SampleEntry> racers);
  void AddEvent(int64_t at_ms, EventBody event, std::span<const std::byte> payload);
  // `items` are as LeadBody describes them. False outside a race, or if room is short. That is no loss, as
  // the caller can try again. A lead without items fits for as long as a sample does.
  bool AddLead(int64_t at_ms, std::string_view name, std::span<const std::byte> items);
  void EndRace(int64_t at_ms);
  // Writes the Gap for what was lost so far, if there is room, without waiting for another record.
  void ReportLosses(int64_t at_ms);
  // Ends a running race and reports the last losses; room is always left for both.
  void Finish(int64_t at_ms);

  // For any thread.
  enum class Loss { kRingFull, kQueueFull, kUnreadable };
  void CountLoss(Loss loss);
  bool HasUnreportedLosses() const { return unreported_.load(std::memory_order_relaxed) != 0; }
  void Beat(int64_t at_ms, int64_t wall_minus_at_ms);
  void MarkClosed();

  // For one thread at a time, which need not be the one that adds records.
  void SetStatus(Status status, std::string_view sentence);

 private:
  Writer(std::unique_ptr<MappedFile> file, std::filesystem::path path, uint32_t capacity);

  uint32_t FreeBytes();
  // Writes the record after any start and Gap that are owed, if `spare_bytes` stay free after it.
  void Add(int64_t at_ms, Kind kind, std::span<const std::byte> head, std::span<const std::byte> tail,
           uint32_t spare_bytes);
  void PutOwedStart();
  void PutGap(int64_t at_ms);
  void Put(int64_t at_ms, Kind kind, std::span<const std::byte> head, std::span<const std::byte> tail = {});

  std::unique_ptr<MappedFile> file_;
  std::filesystem::path path_;
  Header& header_;
  const uint32_t capacity_;

  // The writer keeps its own copies, as another process can scribble on the file.
  uint64_t written_ = 0;
  uint64_t released_ = 0;
  uint32_t next_number_ = 0;
  uint32_t status_generation_ = 0;
  int64_t last_at_ms_ = 0;

  std::atomic<uint32_t> unreported_ = 0;
  bool in_race_ = false;
  std::optional<RaceStartBody> owed_start_;  // Of the running race, until there is room for it.
  int64_t owed_start_at_ms_ = 0;
  std::array<std::byte, kMaxRecordBytes> scratch_;  // Not on the stack, which is the game's.
};

}  // namespace blurlan::ring
