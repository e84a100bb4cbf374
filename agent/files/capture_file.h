// Capture files: one record a line, as protobuf JSON. docs/captures.md describes them.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

#include "blurlan/v1/capture.pb.h"
#include "proto/text.h"

namespace blurlan::files {

// With its line ending.
std::string FormatRecord(const v1::Record& record);

// Yields every sound record, numbered. A damaged line keeps its number, so that a good copy of the file can
// fill the hole later. Several captures may follow each other in one file.
class CaptureReader {
 public:
  struct Damage {
    size_t line = 0;
    std::string cause;
  };

  explicit CaptureReader(std::istream& input);

  // False at the end. A header precedes the first record.
  bool Next(v1::Record& record);

  const std::optional<Damage>& first_damage() const { return first_damage_; }
  size_t damaged_lines() const { return damaged_lines_; }
  // A last line that stops short, as when the PC lost power while writing. It does not count as damage.
  const std::optional<size_t>& torn_line() const { return torn_line_; }

 private:
  // Trimmed, and not blank.
  bool NextLine(LineReader::Line& line);
  // The cause, or empty when the line is sound.
  std::string Take(const LineReader::Line& line, v1::Record& record);

  LineReader lines_;
  std::optional<LineReader::Line> joined_header_;
  uint64_t last_seq_ = 0;
  bool has_header_ = false;
  std::optional<Damage> first_damage_;
  size_t damaged_lines_ = 0;
  std::optional<size_t> torn_line_;
};

}  // namespace blurlan::files
