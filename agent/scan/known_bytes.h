// Which bytes the profile explains. It is found by watching what its expressions read, so it holds for any
// profile.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "agent/scan/view.h"

namespace blurlan::scan {

struct Known {
  uint32_t bytes = 0;
  std::string meaning;
};
using KnownBytes = std::map<uint64_t, Known>;  // By address.

KnownBytes FindKnownBytes(View& view);

// A collection's items in the order of memory, with those that its `used` skips. Adds what it reads to
// `known`.
struct Item {
  uint32_t slot = 0;
  uint32_t address = 0;
  std::string note;
};
std::vector<Item> ListItems(View& view, const game::Line& collection, KnownBytes& known);

}  // namespace blurlan::scan
