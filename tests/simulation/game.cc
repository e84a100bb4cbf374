#include "tests/simulation/game.h"

#include <cstring>
#include <vector>

#include "agent/ring/text.h"

namespace blurlan::simulation {
namespace {

constexpr size_t kPageBytes = 4096;

ring::Header& HeaderOf(const ring::MappedFile& file) {
  return *reinterpret_cast<ring::Header*>(file.bytes().data());
}

std::vector<ring::SampleEntry> Entries(const v1::Sample& sample) {
  using Entry = ring::SampleEntry;
  std::vector<Entry> entries;
  for (const v1::RacerState& racer : sample.racers()) {
    entries.push_back(
        {.flags = Entry::kHasHealth | Entry::kHasPosition | Entry::kHasPlace | Entry::kHasFinished,
         .place = static_cast<uint8_t>(racer.place()),
         .finished = racer.finished(),
         .health = racer.health(),
         .position = {racer.position().x(), racer.position().y(), racer.position().z()}});
  }
  return entries;
}

ring::EventBody Body(const v1::Event& event) {
  constexpr uint8_t kHit = ring::EventBody::kHasHealth | ring::EventBody::kHasShielded;
  return {.flags = event.has_victim_health() ? kHit : uint8_t{0},
          .victim_shielded = event.victim_shielded(),
          .id = event.id(),
          .victim_health = event.victim_health()};
}

}  // namespace

Game::Game(const std::filesystem::path& folder, uint8_t number, int64_t start_unix_ms, Ledger& ledger) {
  std::string error;
  writer_ =
      ring::Writer::Create({.folder = folder, .capacity_bytes = 0, .start_unix_ms = start_unix_ms}, &error);
  if (writer_ == nullptr) throw std::runtime_error(error);
  path_ = writer_->path();
  std::error_code failure;
  file_ = ring::MappedFile::Open(path_, failure);
  if (file_ == nullptr) throw std::runtime_error(failure.message());
  ring::FixedHeader& fixed = HeaderOf(*file_).fixed;
  fixed.stream_id.fill(number);
  fixed.claim.fill(~number);
  fixed.checksum = ring::Checksum(0, &fixed, offsetof(ring::FixedHeader, checksum));
  ledger_ = &ledger[ring::Hex(fixed.stream_id)];
}

void Game::Play(const v1::Record& record) {
  ledger_->played.push_back(record);
  const uint64_t dropped_before = HeaderOf(*file_).dropped_ring_full;
  writer_->Beat(record.at_ms(), HeaderOf(*file_).fixed.start_unix_ms);
  Write(record);
  ledger_->dropped += HeaderOf(*file_).dropped_ring_full - dropped_before;
}

void Game::Write(const v1::Record& record) {
  if (record.has_race_start()) {
    writer_->StartRace(record.at_ms(),
                       {.flags = ring::RaceStartBody::kHasLaps,
                        .racer_count = static_cast<uint8_t>(record.race_start().racer_count()),
                        .local_count = 1,
                        .laps = static_cast<uint8_t>(record.race_start().laps())});
  } else if (record.has_sample()) {
    writer_->AddSample(record.at_ms(), Entries(record.sample()));
  } else if (record.has_event()) {
    writer_->AddEvent(record.at_ms(), Body(record.event()),
                      std::as_bytes(std::span(record.event().payload())));
  } else {
    writer_->EndRace(record.at_ms());
  }
}

void Game::Drop() {
  writer_->CountLoss(ring::Writer::Loss::kUnreadable);
  ++ledger_->dropped;
  ++ledger_->dropped_unplayed;
}

void Game::Close(int64_t at_ms) {
  writer_->Finish(at_ms);
  writer_->MarkClosed();
  Kill();
}

void Game::WriteBack() {
  on_disk_.assign(reinterpret_cast<const char*>(file_->bytes().data()), file_->bytes().size());
}

void Game::CutPower(sim::Random& random) {
  Kill();
  ledger_->power_was_cut = true;
  on_disk_.resize(file_->bytes().size(), '\0');
  for (size_t at = 0; at < on_disk_.size(); at += kPageBytes) {
    if (random.Chance(1, 2)) std::memcpy(file_->bytes().data() + at, on_disk_.data() + at, kPageBytes);
  }
  WriteBack();
}

}  // namespace blurlan::simulation
