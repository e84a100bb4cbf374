#pragma once

#include <cstdint>
#include <string>

namespace blurlan::history {

// "1st", "2nd" and so on.
inline std::string Ordinal(uint32_t place) {
  constexpr const char* kEndings[] = {"th", "st", "nd", "rd"};
  return std::to_string(place) + kEndings[place % 10 > 3 || place / 10 % 10 == 1 ? 0 : place % 10];
}

}  // namespace blurlan::history
