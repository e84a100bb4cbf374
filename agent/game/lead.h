// A `lead.` key of the profile: bytes that the hook records without understanding them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "agent/game/expression.h"
#include "agent/game/lines.h"

namespace blurlan::game {

class Compiler;
class Tokens;
struct Profile;

inline constexpr std::string_view kLeadPrefix = "lead.";
inline constexpr size_t kMaxOwnLeads = 16;  // Beside the built-in ones.
inline constexpr size_t kMaxLeadNameBytes = 32;
inline constexpr uint32_t kMaxLeadItemBytes = 255;
inline constexpr uint32_t kMaxLeadBytes = 1024;  // Of all its items together.

struct Lead {
  std::string name;
  Expression address;  // Of item `i`.
  uint32_t item_bytes = 0;
  std::optional<uint32_t> count;  // Absent for one item for each car of the race.
};

// Takes `bytes[address, size]`, and perhaps `, count N` or `, count racers`. A fault is a ProfileError.
Lead TakeLead(Tokens& tokens, Compiler& compiler);

// A lead of the built-in profile, or nothing if the user's lines leave no sense in it. The profile's
// `race.mode` must be set already.
std::optional<Lead> BuiltInLead(const Line& line, const Lines& lines, const Profile& profile);

}  // namespace blurlan::game
