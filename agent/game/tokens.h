#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "agent/game/lines.h"

namespace blurlan::game {

// Walks through the words, numbers and signs of a line's value. What does not fit is a ProfileError.
class Tokens {
 public:
  explicit Tokens(const Line& line) : Tokens(line, line.value) {}
  Tokens(const Line& line, std::string_view text) : line_(line), rest_(text) { Take(); }

  const Line& line() const { return line_; }
  // Empty at the end.
  std::string_view next() const { return next_; }
  bool AtNumber() const;

  std::string_view Take();
  bool TakeIf(std::string_view token);
  uint32_t TakeNumber();
  uint32_t TakeNumber(uint32_t least, uint32_t most);
  void Expect(std::string_view token);
  void ExpectEnd() const;
  [[noreturn]] void RefuseNext(const std::string& wanted) const;

 private:
  const Line& line_;
  std::string_view rest_;
  std::string_view next_;
};

}  // namespace blurlan::game
