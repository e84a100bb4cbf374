#include "agent/scan/words.h"

#include <array>
#include <charconv>

namespace blurlan::scan {

void Refuse(const std::string& cause, const std::string& remedy) {
  throw Refusal(cause + "; " + remedy + ".");
}

std::optional<uint64_t> ParseNumber(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (!hexadecimal && text.size() > 1 && text[0] == '0') return std::nullopt;
  text.remove_prefix(hexadecimal ? 2 : 0);
  uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, hexadecimal ? 16 : 10);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

std::string Hex(uint64_t number) {
  std::array<char, 18> text = {'0', 'x'};
  return {text.data(), std::to_chars(&text[2], text.data() + text.size(), number, 16).ptr};
}

std::string Count(uint64_t number, const std::string& thing) {
  std::string text = std::to_string(number);
  for (int comma = static_cast<int>(text.size()) - 3; comma > 0; comma -= 3) text.insert(comma, 1, ',');
  return text + " " + thing + (number == 1 ? "" : "s");
}

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::string Printable(std::string_view text) {
  std::string safe(text);
  for (char& letter : safe) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' || letter == '"') letter = '_';
  }
  return safe;
}

}  // namespace blurlan::scan
