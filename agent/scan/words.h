// Numbers and refusals, as users type and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace blurlan::scan {

// Ends the command with one sentence.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};
[[noreturn]] void Refuse(const std::string& cause, const std::string& remedy);

// As in the profile: hexadecimal with 0x, or decimal without leading zeros.
std::optional<uint64_t> ParseNumber(std::string_view text);

std::string Hex(uint64_t number);
// Such as "1 chain" or "12,500 chains".
std::string Count(uint64_t number, const std::string& thing);

std::string Lower(std::string_view text);
std::string_view Trim(std::string_view text);
// Text from another process or a file, made harmless for a terminal and for the quotes of a chain.
std::string Printable(std::string_view text);

}  // namespace blurlan::scan
