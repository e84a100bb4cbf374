// Text in a CSV file, for the server's exports and the CLI's.
#pragma once

#include <string>
#include <string_view>

namespace blurlan {

// Apostrophes are passed over, so that a name which only looks guarded is guarded in turn.
inline bool LooksLikeFormula(std::string_view text) {
  const size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

// A spreadsheet runs a cell that starts with = + - or @ as a formula, unless an apostrophe comes first.
// Semicolons and tabs are quoted too, as a spreadsheet may split at them.
inline std::string CsvCell(std::string_view text) {
  std::string cell = LooksLikeFormula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace blurlan
