#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blurlan::scan {

// Bytes to look for, as in "8B 01 ?? C0 * C2 10 00": ?? is any byte, and * up to kMaxGapBytes of any.
class Pattern {
 public:
  static constexpr size_t kMaxGapBytes = 128;

  // Refuses anything else.
  static Pattern Parse(std::string_view text);
  // UTF-8 text as UTF-16, which is how the game keeps names.
  static Pattern OfText(const std::string& text);

  size_t max_bytes() const;
  bool Starts(std::span<const uint8_t> bytes) const;

 private:
  static constexpr int kAny = -1;
  using Piece = std::vector<int>;

  std::vector<Piece> pieces_ = {{}};  // With a gap between each two.
};

}  // namespace blurlan::scan
