#include "agent/ring/decode.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "agent/ring/text.h"

namespace blurlan::ring {
namespace {

template <typename T>
std::optional<T> Leading(std::span<const std::byte> bytes) {
  if (bytes.size() < sizeof(T)) return std::nullopt;
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

std::optional<RaceStart> DecodeRaceStart(std::span<const std::byte> bytes) {
  const auto body = Leading<RaceStartBody>(bytes);
  if (!body || body->local_count > body->local_racers.size()) return std::nullopt;
  RaceStart start;
  start.racer_count = body->racer_count;
  start.local_racers.assign(body->local_racers.begin(), body->local_racers.begin() + body->local_count);
  start.player = Utf8FromUtf16(body->player);
  if (body->flags & RaceStartBody::kHasLaps) start.laps = body->laps;
  if (body->flags & RaceStartBody::kHasMode) start.mode = body->mode;
  if (body->flags & RaceStartBody::kHasPlaylist) start.playlist = body->playlist;
  return start;
}

RacerSample DecodeRacer(uint32_t index, const SampleEntry& entry) {
  RacerSample racer;
  racer.index = index;
  const auto [x, y, z] = entry.position;
  if ((entry.flags & SampleEntry::kHasPosition) && std::isfinite(x) && std::isfinite(y) && std::isfinite(z)) {
    racer.position = Position{x, y, z};
  }
  if (entry.flags & SampleEntry::kHasHealth) racer.health = entry.health;
  if (entry.flags & SampleEntry::kHasPlace) racer.place = entry.place;
  if (entry.flags & SampleEntry::kHasFinished) racer.finished = entry.finished != 0;
  if (entry.flags & SampleEntry::kHasLap) racer.lap = entry.lap;
  return racer;
}

std::optional<Sample> DecodeSample(std::span<const std::byte> bytes) {
  const auto body = Leading<SampleBody>(bytes);
  if (!body || body->entry_bytes < sizeof(SampleEntry)) return std::nullopt;
  bytes = bytes.subspan(sizeof(SampleBody));
  if (bytes.size() / body->entry_bytes < body->racer_count) return std::nullopt;
  Sample sample;
  sample.racers.reserve(body->racer_count);
  for (uint32_t i = 0; i < body->racer_count; ++i) {
    sample.racers.push_back(DecodeRacer(i, *Leading<SampleEntry>(bytes.subspan(i * body->entry_bytes))));
  }
  return sample;
}

std::optional<Event> DecodeEvent(std::span<const std::byte> bytes) {
  const auto body = Leading<EventBody>(bytes);
  if (!body || bytes.size() - sizeof(EventBody) < body->payload_bytes) return std::nullopt;
  Event event;
  event.id = body->id;
  event.payload.assign(reinterpret_cast<const char*>(bytes.data()) + sizeof(EventBody), body->payload_bytes);
  if (body->flags & EventBody::kHasHealth) event.victim_health = body->victim_health;
  if (body->flags & EventBody::kHasShielded) event.victim_shielded = body->victim_shielded != 0;
  return event;
}

std::optional<Lead> DecodeLead(std::span<const std::byte> bytes) {
  const auto body = Leading<LeadBody>(bytes);
  if (!body || bytes.size() - sizeof(LeadBody) < body->items_bytes) return std::nullopt;
  Lead lead = {ValidUtf8(body->name)};
  for (bytes = bytes.subspan(sizeof(LeadBody), body->items_bytes); !bytes.empty();) {
    const auto size = static_cast<size_t>(bytes[0]);
    if (size >= bytes.size()) return std::nullopt;
    lead.items.emplace_back(reinterpret_cast<const char*>(bytes.data()) + 1, size);
    bytes = bytes.subspan(1 + size);
  }
  return lead;
}

}  // namespace

bool IsKnown(Kind kind) { return kind >= Kind::kRaceStart && kind <= Kind::kLead; }

std::optional<decltype(Record::body)> Decode(Kind kind, std::span<const std::byte> body) {
  switch (kind) {
    case Kind::kRaceStart:
      return DecodeRaceStart(body);
    case Kind::kSample:
      return DecodeSample(body);
    case Kind::kEvent:
      return DecodeEvent(body);
    case Kind::kRaceEnd:
      return RaceEnd{};
    case Kind::kLead:
      return DecodeLead(body);
    case Kind::kGap:
      if (const auto gap = Leading<GapBody>(body)) return Gap{gap->lost_records, false};
  }
  return std::nullopt;
}

}  // namespace blurlan::ring
