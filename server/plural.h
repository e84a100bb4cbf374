#pragma once

#include <cstdint>
#include <string>

namespace blurlan {

// "1 race", "2 races".
inline std::string Counted(uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace blurlan
