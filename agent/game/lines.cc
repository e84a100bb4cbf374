#include "agent/game/lines.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace blurlan::game {
namespace {

// Stands for any character that the syntax has no use for. In a comment it does no harm.
constexpr char kForeign = '?';

char Fold(char32_t code) {
  if (code == 0xa0 || code == 0xfeff || code == '\t') return ' ';  // Pasted from a page, or a stray BOM.
  if (code == '\r' || code == '\n') return static_cast<char>(code);
  if (code >= 'A' && code <= 'Z') return static_cast<char>(code - 'A' + 'a');
  return code >= ' ' && code <= '~' ? static_cast<char>(code) : kForeign;
}

// The offset of the low byte in each UTF-16 unit, or nothing for UTF-8 and the Windows code pages.
std::optional<size_t> Utf16LowByte(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return 0;
  if (bytes.starts_with("\xfe\xff")) return 1;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return std::nullopt;
  return bytes[0] == 0 ? 1 : 0;
}

// The syntax is ASCII, so no encoding needs more than its other characters masked.
std::string FoldedText(std::string_view bytes) {
  std::string text;
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  if (const auto low = Utf16LowByte(bytes)) {
    for (size_t at = 0; at + 1 < bytes.size(); at += 2)
      text += Fold(byte(at + *low) | byte(at + 1 - *low) << 8);
  } else {
    while (!bytes.empty()) {
      const size_t space = bytes.starts_with("\xef\xbb\xbf") ? 3 : bytes.starts_with("\xc2\xa0") ? 2 : 0;
      text += space != 0 ? ' ' : Fold(byte(0));
      bytes.remove_prefix(std::max<size_t>(space, 1));
    }
  }
  return text;
}

std::string_view Trim(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

void ReadKeyAndValue(std::string_view text, Line& line) {
  if (text.find(kForeign) != std::string_view::npos) {
    Refuse(line, Quoted(text) + " has a character that a profile cannot hold, shown here as ?",
           "type the line again in plain ASCII, and save the file as plain text");
  }
  const size_t equals = text.find('=');
  std::string_view key = Trim(text.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    Refuse(line, Quoted(text) + " is not a setting", "write it as key = value, or start a comment with #");
  }
  if (const size_t space = key.find(' '); space != std::string_view::npos) {
    constexpr std::array<std::string_view, 4> kKinds = {"let", "array", "list", "table"};
    line.kind = key.substr(0, space);
    if (std::find(kKinds.begin(), kKinds.end(), line.kind) == kKinds.end() ||
        !IsName(Trim(key.substr(space)))) {
      Refuse(line, Quoted(key) + " is not a key",
             "write one key before the =, or let, array, list or table and a name of letters, digits and _");
    }
    key = Trim(key.substr(space));
  }
  line.key = key;
  line.value = Trim(text.substr(equals + 1));
  if (line.value.empty()) Refuse(line, Quoted(key) + " has no value", "give it one, or remove the line");
}

}  // namespace

void Refuse(const Line& line, const std::string& cause, const std::string& remedy) {
  throw ProfileError{line.file + ", line " + std::to_string(line.number) + ": " + cause + "; " + remedy +
                     "."};
}

bool IsName(std::string_view text) {
  return !text.empty() && text[0] > '9' &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string_view::npos;
}

std::string Quoted(std::string_view text) {
  constexpr size_t kLongest = 60;
  return '"' + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

Lines SplitLines(std::string_view bytes, const std::string& file_name) {
  const std::string folded = FoldedText(bytes);
  Lines lines;
  std::string_view rest = folded;
  for (int number = 1; !rest.empty(); ++number) {
    std::string_view text = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(text.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<size_t>(rest.size(), 1));
    text = Trim(text.substr(0, text.find('#')));
    if (text.empty()) continue;

    Line line = {file_name, number};
    ReadKeyAndValue(text, line);
    // A name and a key may be spelled alike.
    const auto [earlier, added] = lines.emplace(line.kind.empty() ? line.key : "let " + line.key, line);
    if (!added) {
      Refuse(line, Quoted(line.key) + " is already set in line " + std::to_string(earlier->second.number),
             "remove one of the two");
    }
  }
  return lines;
}

}  // namespace blurlan::game
