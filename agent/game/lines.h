// Splits a profile file into its `key = value` lines, however an editor saved it.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace blurlan::game {

struct Line {
  std::string file;
  int number = 0;
  bool built_in = false;
  std::string kind;  // "let", "array", "list" or "table" for a name; empty for a key.
  std::string key;
  std::string value;  // In lower case, as is the key.
};

// By key; for a name of any kind, by "let " and the name.
using Lines = std::map<std::string, Line, std::less<>>;

// Thrown while a profile is read. It never leaves ParseProfile.
struct ProfileError {
  std::string sentence;
};

[[noreturn]] void Refuse(const Line& line, const std::string& cause, const std::string& remedy);

// Letters, digits and _, with no digit first.
bool IsName(std::string_view text);

// Text from the file, shortened and in quotes, for a message.
std::string Quoted(std::string_view text);

Lines SplitLines(std::string_view bytes, const std::string& file_name);

}  // namespace blurlan::game
