#include "agent/scan/pattern.h"

#include <algorithm>

#include "agent/game/lines.h"
#include "agent/ring/text.h"
#include "agent/scan/words.h"

namespace blurlan::scan {

Pattern Pattern::Parse(std::string_view text) {
  const std::string quoted = game::Quoted(Printable(text));
  const std::string remedy =
      "write pairs of hexadecimal digits, with ?? for any byte and * for a gap, like \"8B 01 ?? * C2\"";
  Pattern pattern;
  for (text = Trim(text); !text.empty(); text = Trim(text)) {
    const std::string_view word = text.substr(0, text[0] == '*' ? 1 : 2);
    text.remove_prefix(word.size());
    const std::optional<uint64_t> byte =
        word.size() == 2 ? ParseNumber("0x" + std::string(word)) : std::nullopt;
    if (word == "*") {
      pattern.pieces_.emplace_back();
    } else if (byte || word == "??") {
      pattern.pieces_.back().push_back(byte ? static_cast<int>(*byte) : kAny);
    } else {
      Refuse(quoted + " is not a pattern", remedy);
    }
  }
  if (std::ranges::any_of(pattern.pieces_, &Piece::empty))
    Refuse(quoted + " lacks bytes before or after a gap", remedy);
  return pattern;
}

Pattern Pattern::OfText(const std::string& text) {
  Pattern pattern;
  // A path is the standard library's one converter that is not deprecated.
  for (const char16_t unit : ring::PathFromUtf8(ring::ValidUtf8(text)).u16string()) {
    pattern.pieces_[0].insert(pattern.pieces_[0].end(), {unit & 0xff, unit >> 8});
  }
  return pattern;
}

size_t Pattern::max_bytes() const {
  size_t bytes = 0;
  for (const Piece& piece : pieces_) bytes += piece.size() + kMaxGapBytes;
  return bytes - kMaxGapBytes;
}

bool Pattern::Starts(std::span<const uint8_t> bytes) const {
  const auto fits = [&](const Piece& piece, size_t at) {
    return at + piece.size() <= bytes.size() &&
           std::equal(piece.begin(), piece.end(), bytes.begin() + at,
                      [](int wanted, uint8_t byte) { return wanted == kAny || wanted == byte; });
  };
  if (!fits(pieces_[0], 0)) return false;
  // Every place where the pieces so far can end, as the first that fits may be too far from the next.
  std::vector<size_t> ends = {pieces_[0].size()};
  for (const Piece& piece : std::span(pieces_).subspan(1)) {
    std::vector<size_t> next;
    size_t at = 0;
    for (const size_t end : ends) {
      for (at = std::max(at, end); at <= end + kMaxGapBytes; ++at) {
        if (fits(piece, at)) next.push_back(at + piece.size());
      }
    }
    ends = std::move(next);
  }
  return !ends.empty();
}

}  // namespace blurlan::scan
