#include "agent/scan/layout.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "agent/game/compiler.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

constexpr uint32_t kAllVariables = game::kUsesRace | game::kUsesIndex | game::kUsesRacer | game::kUsesItem;

game::Expression CompileWith(const game::Lines& lines, const std::string& text, uint32_t variables) {
  const game::Line line = {.key = "a scan", .value = Lower(text)};
  game::Tokens tokens(line);
  game::Expression expression = game::Compiler(lines).Compile(tokens, variables);
  tokens.ExpectEnd();
  return expression;
}

// The compiler tells which variables are used only by refusing them.
bool Uses(const game::Lines& lines, const std::string& text, uint32_t variable) {
  try {
    CompileWith(lines, text, kAllVariables & ~variable);
    return false;
  } catch (const game::ProfileError&) {
    return true;
  }
}

// A profile's error starts with a file and a line, and what was typed has neither.
[[noreturn]] void RefuseTyped(std::string_view text, const std::string& sentence) {
  throw Refusal("In " + game::Quoted(Printable(text)) + sentence.substr(sentence.find(": ")));
}

}  // namespace

uint32_t Field::Bytes() const {
  if (form == Form::kText) return units * sizeof(char16_t);
  return BytesOf(type) * (form == Form::kVector ? 3 : 1);
}

std::optional<Wrapped> Unwrap(std::string_view text) {
  const size_t open = text.find('[');
  int depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
    if (depth > 0) continue;
    if (at + 1 != text.size()) break;
    return Wrapped{Trim(text.substr(0, open)), text.substr(open + 1, at - open - 1)};
  }
  return std::nullopt;
}

Layout::Layout(const std::filesystem::path& file) {
  std::string error;
  const std::optional<game::Profile> profile = game::LoadProfile(file, &error);
  if (!profile) throw Refusal(error);
  profile_ = *profile;
  if (!file.empty()) {
    std::ifstream stream(file, std::ios::binary);
    try {
      lines_ = game::SplitLines(std::string(std::istreambuf_iterator<char>(stream), {}), "The profile");
    } catch (const game::ProfileError& fault) {
      throw Refusal(fault.sentence);
    }
  }
  lines_.merge(game::SplitLines(game::DefaultProfileText(), "The built-in profile"));
}

const game::Line* Layout::Collection(std::string_view name) const {
  const auto found = lines_.find("let " + Lower(Trim(name)));
  return found == lines_.end() || found->second.kind == "let" ? nullptr : &found->second;
}

std::string Layout::PartOf(const game::Line& collection, std::string_view part) {
  for (std::string_view rest = collection.value; !rest.empty();) {
    const std::string_view piece = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
    if (Trim(piece).starts_with(part)) return std::string(Trim(Trim(piece).substr(part.size())));
  }
  return "";
}

std::string Layout::Expand(std::string_view text) const {
  const auto key = lines_.find(Lower(Trim(text)));
  if (key != lines_.end() && key->second.kind.empty() && key->second.value != "none")
    return key->second.value;
  if (Lower(Trim(text)).starts_with("racer.") || Lower(Trim(text)).starts_with("race.")) {
    Refuse("The profile has no " + game::Quoted(Printable(text)),
           "check the spelling, or add the key and give --profile");
  }
  return std::string(Trim(text));
}

Formula Layout::Compile(std::string_view text, const game::Line* more) const {
  const std::string value = Expand(text);
  Formula formula = {ParseChain(value)};
  if (formula.chain) return formula;
  game::Lines lines = lines_;
  if (more != nullptr) lines["let " + more->key] = *more;
  try {
    formula.expression = CompileWith(lines, Printable(value), kAllVariables);
  } catch (const game::ProfileError& fault) {
    RefuseTyped(text, fault.sentence);
  }
  formula.uses_racer = Uses(lines, value, game::kUsesRacer);
  formula.uses_index = formula.uses_racer || Uses(lines, value, game::kUsesIndex);
  return formula;
}

Field Layout::CompileField(std::string_view text) const {
  using Form = Field::Form;
  const std::string value = Expand(text);
  if (const std::optional<Wrapped> read = Unwrap(value)) {
    if (const std::optional<Type> type = FindType(read->name))
      return {Form::kTyped, Compile(read->inside), *type};
    if (Lower(read->name) == "vec3") return {Form::kVector, Compile(read->inside), Type::kF32};
    if (Lower(read->name) == "utf16") {
      const size_t comma = read->inside.rfind(',');
      const uint64_t units =
          comma == std::string_view::npos ? 0 : ParseNumber(Trim(read->inside.substr(comma + 1))).value_or(0);
      if (units == 0 || units > 256)
        Refuse(game::Quoted(Printable(text)) + " lacks a length of 1 to 256", "write utf16[address, units]");
      return {Form::kText, Compile(read->inside.substr(0, comma)), Type::kU16, static_cast<uint32_t>(units)};
    }
  }
  return {Form::kNumber, Compile(value)};
}

void Layout::CheckLine(const std::string& key, const std::string& value) const {
  std::string text;
  for (const auto& [name, line] : lines_) {
    if (!line.kind.empty()) text += line.kind + " " + line.key + " = " + line.value + "\n";
  }
  std::string error;
  if (!game::ParseProfile(text + key + " = " + value, "", &error)) RefuseTyped(key + " = " + value, error);
}

}  // namespace blurlan::scan
