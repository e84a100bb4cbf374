// The profile as the scanner needs it: with its names, so that users can type any expression.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "agent/game/lines.h"
#include "agent/game/profile.h"
#include "agent/scan/chain.h"
#include "agent/scan/value.h"

namespace blurlan::scan {

// An expression. Only a plain chain can name a module or lead through 64-bit pointers.
struct Formula {
  std::optional<Chain> chain;
  game::Expression expression;
  bool uses_racer = false;
  bool uses_index = false;
};

// Something to show. A read that is the whole of it is kept apart, so that a float keeps its fraction.
struct Field {
  enum class Form { kNumber, kTyped, kVector, kText };
  Form form = Form::kNumber;
  Formula formula;  // For kNumber the value, and otherwise its address.
  Type type = Type::kU8;
  uint32_t units = 0;

  uint32_t Bytes() const;
};

// "u8[x]" gives "u8" and "x".
struct Wrapped {
  std::string_view name;
  std::string_view inside;
};
std::optional<Wrapped> Unwrap(std::string_view text);

class Layout {
 public:
  // The built-in profile under the file, or alone if the path is empty.
  explicit Layout(const std::filesystem::path& file);

  const game::Profile& profile() const { return profile_; }
  const game::Lines& lines() const { return lines_; }
  // Null unless that is an array, a list or a table.
  const game::Line* Collection(std::string_view name) const;
  // Such as a table's "stride"; empty if it has none.
  static std::string PartOf(const game::Line& collection, std::string_view part);

  // Both take a key for its value, and refuse what the profile would. `more` is a name for this one use.
  Formula Compile(std::string_view text, const game::Line* more = nullptr) const;
  Field CompileField(std::string_view text) const;

  // Refuses unless the profile would accept the line.
  void CheckLine(const std::string& key, const std::string& value) const;

 private:
  std::string Expand(std::string_view text) const;

  game::Profile profile_;
  game::Lines lines_;
};

}  // namespace blurlan::scan
