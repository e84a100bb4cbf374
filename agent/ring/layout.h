// The bytes of a ring file, which a 32-bit writer and a reader of any width share. docs/hook.md explains
// them. Fields are little-endian. Within a version they are only ever added: in reserved space, at the end
// of a body, or as a new kind of record.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace blurlan::ring {

static_assert(std::endian::native == std::endian::little);
static_assert(std::atomic<uint64_t>::is_always_lock_free);

inline constexpr std::array<char, 8> kMagic = {'B', 'L', 'U', 'R', 'R', 'I', 'N', 'G'};
inline constexpr uint32_t kVersion = 1;
inline constexpr uint32_t kHeaderBytes = 4096;
inline constexpr uint32_t kMinCapacityBytes = 64 << 10;
inline constexpr uint32_t kDefaultCapacityBytes = 8 << 20;
inline constexpr uint32_t kMaxCapacityBytes = 256 << 20;
inline constexpr uint32_t kAlignmentBytes = 8;
inline constexpr uint32_t kMaxRecordBytes = 4096;

struct FixedHeader {
  std::array<char, 8> magic;
  uint32_t version;
  uint32_t capacity_bytes;  // A power of two.
  std::array<uint8_t, 16> stream_id;
  std::array<uint8_t, 16> claim;
  int64_t start_unix_ms;
  std::array<char, 32> writer_version;
  std::array<uint8_t, 36> reserved;
  uint32_t checksum;  // Of the bytes before it.
};

struct StatusSlot {
  uint32_t code;
  std::array<char, 1020> sentence;
};

struct Header {
  FixedHeader fixed;

  // The writer's.
  std::atomic<uint64_t> written;  // A sealed position.
  std::atomic<int64_t> heartbeat_at_ms;
  std::atomic<int64_t> wall_minus_at_ms;
  std::atomic<uint64_t> dropped_ring_full;
  std::atomic<uint64_t> dropped_queue_full;
  std::atomic<uint64_t> dropped_unreadable;
  std::atomic<uint32_t> closed;
  std::atomic<uint32_t> status_generation;  // Its lowest bit picks the slot of `status`.
  std::array<uint8_t, 72> writer_reserved;

  // The reader's. The lowest bit of the sealed position picks the slot, so one store changes both.
  std::atomic<uint64_t> released;
  std::array<std::atomic<uint64_t>, 2> next_seq;  // Sealed.
  std::array<uint8_t, 232> reader_reserved;

  std::array<StatusSlot, 2> status;
};
static_assert(sizeof(FixedHeader) == 128 && offsetof(Header, written) == 128);
static_assert(offsetof(Header, released) == 256 && offsetof(Header, status) == 512);
static_assert(sizeof(Header) == 2560);

enum class Kind : uint16_t { kRaceStart = 1, kSample = 2, kEvent = 3, kRaceEnd = 4, kGap = 5, kLead = 6 };

// Starts every record. The body follows, then zeros up to the alignment.
struct FrameHeader {
  uint32_t checksum;  // Of the rest of the padded record, seeded with its position.
  uint32_t number;    // Counts the records in the ring from 0.
  Kind kind;
  uint16_t body_bytes;
  uint32_t reserved;
  int64_t at_ms;
};
static_assert(sizeof(FrameHeader) == 24);

struct RaceStartBody {
  enum : uint8_t { kHasLaps = 1, kHasMode = 2, kHasPlaylist = 4 };
  uint8_t flags;
  uint8_t racer_count;
  uint8_t local_count;
  uint8_t laps;
  std::array<uint8_t, 4> local_racers;
  uint32_t mode;
  uint32_t playlist;
  std::array<char16_t, 32> player;  // As the game has it: it may be ill-formed, and ends at a NUL if any.
};
static_assert(sizeof(RaceStartBody) == 80);

// Followed by `racer_count` entries of `entry_bytes` each.
struct SampleBody {
  uint16_t racer_count;
  uint16_t entry_bytes;
};

struct SampleEntry {
  enum : uint8_t { kHasHealth = 1, kHasPosition = 2, kHasPlace = 4, kHasFinished = 8, kHasLap = 16 };
  uint8_t flags;
  uint8_t place;
  uint8_t finished;
  uint8_t lap;
  int32_t health;
  std::array<float, 3> position;
};
static_assert(sizeof(SampleBody) == 4 && sizeof(SampleEntry) == 20);

// Followed by the payload.
struct EventBody {
  enum : uint8_t { kHasHealth = 1, kHasShielded = 2 };
  uint8_t flags;
  uint8_t victim_shielded;
  uint16_t payload_bytes;
  uint32_t id;
  int32_t victim_health;
};
static_assert(sizeof(EventBody) == 12);

struct GapBody {
  uint64_t lost_records;
};

inline constexpr size_t kMaxLeadNameBytes = 32;

// Followed by `items_bytes` of items. Each is one byte with its size, and then that many bytes.
struct LeadBody {
  std::array<char, kMaxLeadNameBytes> name;  // It ends at a NUL if any.
  uint32_t items_bytes;
};
static_assert(sizeof(LeadBody) == 36);

constexpr uint32_t RecordBytes(size_t body_bytes) {
  return (sizeof(FrameHeader) + body_bytes + kAlignmentBytes - 1) / kAlignmentBytes * kAlignmentBytes;
}

// Over whole 32-bit words. Seeding it with the position tells a record from one of an earlier lap.
uint32_t Checksum(uint64_t seed, const void* bytes, size_t size);

// A 48-bit value with a 16-bit check above it, so that damage to a word that changes atomically shows.
uint64_t Seal(uint64_t value);
std::optional<uint64_t> Unseal(uint64_t word);

}  // namespace blurlan::ring
