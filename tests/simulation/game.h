#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "agent/ring/writer.h"
#include "tests/simulation/fate.h"
#include "tests/simulation/ledger.h"

namespace blurlan::simulation {

// One game process, writing to a real ring of the smallest size.
class Game {
 public:
  // `number` gives the stream its id, which would otherwise be the one thing that a seed does not decide.
  Game(const std::filesystem::path& folder, uint8_t number, int64_t start_unix_ms, Ledger& ledger);

  // The record's time counts from the game's start.
  void Play(const v1::Record& record);
  // An event that the game could not read.
  void Drop();
  void Close(int64_t at_ms);
  // The system writes a mapped file to the disk when it sees fit.
  void WriteBack();
  // Each page of the ring is left as it is, or as it was last written back.
  void CutPower(sim::Random& random);
  // Nothing else may be called afterwards, but for the two above.
  void Kill() { writer_.reset(); }

  bool running() const { return writer_ != nullptr; }
  const std::filesystem::path& ring_path() const { return path_; }

 private:
  void Write(const v1::Record& record);

  std::unique_ptr<ring::Writer> writer_;
  std::filesystem::path path_;
  std::unique_ptr<ring::MappedFile> file_;
  std::string on_disk_;
  StreamLedger* ledger_ = nullptr;
};

}  // namespace blurlan::simulation
