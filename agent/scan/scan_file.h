// A value scan between commands. After the signature come frames: a 32-bit length, that many bytes padded to
// a multiple of 4, and a checksum seeded with the frame's number. The first frame has the settings, each of
// the next a block, and an empty one is the last. Like the process that it describes, a file is not meant to
// last.
#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "agent/scan/candidates.h"
#include "agent/scan/files.h"

namespace blurlan::scan {

struct ScanSettings {
  uint32_t pid = 0;
  std::string run;
  std::optional<uint64_t> guest_base;
  std::string profile;
  std::optional<uint64_t> index;  // Of the racer, if not the player's own.
  Type type = Type::kU8;
  uint32_t step = 1;
  std::string key;
  std::vector<std::string> objects;  // Expressions of the profile; none for all memory.
};

class ScanWriter {
 public:
  ScanWriter(const std::string& name, const ScanSettings& settings);

  void Add(const Block& block);
  uint64_t candidates() const { return candidates_; }
  void Commit();

 private:
  void WriteFrame(std::string body);

  NewFile file_;
  const uint32_t step_;
  uint64_t frames_ = 0;
  uint64_t candidates_ = 0;
};

// Refuses a file that is missing, damaged or of another kind.
class ScanReader {
 public:
  explicit ScanReader(std::string name);

  const ScanSettings& settings() const { return settings_; }
  // False after the last, when it also closes the file.
  bool Next(Block& block);
  // Of the frame that was read last.
  size_t frame_bytes() const { return frame_.size(); }

 private:
  void ReadFrame();
  std::string_view Take(size_t bytes);
  template <typename T>
  T Take();
  std::string TakeText();
  void Check(bool sound) const;

  const std::string name_;
  std::ifstream file_;
  ScanSettings settings_;
  uint64_t frames_ = 0;
  std::string frame_;
  std::string_view rest_;
};

}  // namespace blurlan::scan
