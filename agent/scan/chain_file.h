// A file of chains is text: one a line, and # starts a comment. Users may edit it, or write their own.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "agent/scan/chain.h"

namespace blurlan::scan {

inline constexpr std::string_view kChainsSignature = "# blurlan-scan pointers";
// Whole lines of a file.
inline constexpr std::string_view kCutNote = "# There were more chains than these.";
std::string RunNote(const Target& target);

struct ChainFileNotes {
  bool cut = false;
  bool same_run = false;
};

// Refuses a file with anything else in it, or with no chain.
ChainFileNotes ReadChains(const std::string& name, const Target& target,
                          const std::function<void(const Chain&)>& each);

}  // namespace blurlan::scan
