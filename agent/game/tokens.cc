#include "agent/game/tokens.h"

#include <algorithm>
#include <charconv>

namespace blurlan::game {

bool Tokens::AtNumber() const { return !next_.empty() && next_[0] >= '0' && next_[0] <= '9'; }

std::string_view Tokens::Take() {
  const std::string_view taken = next_;
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  size_t length = rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.0123456789");
  if (length == 0) {
    const bool comparison = std::string_view("=!<>").find(rest_[0]) != std::string_view::npos;
    length = comparison && rest_.substr(1).starts_with('=') ? 2 : 1;
  }
  next_ = rest_.substr(0, length);
  rest_.remove_prefix(next_.size());
  return taken;
}

bool Tokens::TakeIf(std::string_view token) {
  if (next_ != token) return false;
  Take();
  return true;
}

uint32_t Tokens::TakeNumber() {
  if (!AtNumber()) RefuseNext("a number");
  const std::string_view text = Take();
  const bool hexadecimal = text.starts_with("0x");
  const std::string_view digits = text.substr(hexadecimal ? 2 : 0);
  const char* const end = digits.data() + digits.size();
  uint32_t number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number, hexadecimal ? 16 : 10);
  // Debuggers print hexadecimal with leading zeros and no prefix, which must not pass for decimal.
  if (error != std::errc() || stop != end || (!hexadecimal && text.size() > 1 && text[0] == '0')) {
    Refuse(line_, Quoted(text) + " is not a whole 32-bit number",
           "write decimal without leading zeros, or hexadecimal with 0x in front");
  }
  return number;
}

uint32_t Tokens::TakeNumber(uint32_t least, uint32_t most) {
  const std::string text(next_);
  const uint32_t number = TakeNumber();
  if (number < least || number > most) {
    Refuse(line_, text + " is out of range in " + line_.key,
           "use " + std::to_string(least) + " to " + std::to_string(most));
  }
  return number;
}

void Tokens::Expect(std::string_view token) {
  if (!TakeIf(token)) RefuseNext(Quoted(token));
}

void Tokens::ExpectEnd() const {
  if (!next_.empty()) {
    Refuse(line_, Quoted(next_) + " follows a complete value", "remove it, or start a comment with #");
  }
}

void Tokens::RefuseNext(const std::string& wanted) const {
  Refuse(line_, next_.empty() ? "the line ends too early" : Quoted(next_) + " is out of place",
         "put " + wanted + " there");
}

}  // namespace blurlan::game
