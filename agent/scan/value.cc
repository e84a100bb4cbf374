#include "agent/scan/value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "agent/game/lines.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

constexpr std::array<std::string_view, 10> kNames = {"u8",  "i8",  "u16", "i16", "u32",
                                                     "i32", "u64", "i64", "f32", "f64"};

long double ParseValue(Type type, std::string_view text) {
  const std::string quoted = game::Quoted(Printable(text));
  const bool negative = text.starts_with('-');
  long double value = 0;
  if (type >= Type::kF32) {
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
    if (error != std::errc() || stop != end || !std::isfinite(number)) {
      Refuse(quoted + " is not a number", "write it like 12.5, or a range like 12..13");
    }
    value = number;
  } else {
    const std::optional<uint64_t> size = ParseNumber(text.substr(negative ? 1 : 0));
    if (!size)
      Refuse(quoted + " is not a whole number", "write it like 3, -3 or 0x1f, or a range like 599..699");
    value = negative ? -static_cast<long double>(*size) : *size;
  }
  const bool fits = WithType(type, [&]<typename T>(T) {
    return value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
  });
  if (!fits)
    Refuse(quoted + " does not fit into the type " + NameOf(type), "search with a wider or a signed type");
  return value;
}

}  // namespace

std::optional<Type> FindType(std::string_view name) {
  const auto* found = std::ranges::find(kNames, Lower(name));
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Type>(found - kNames.begin());
}

Type TypeNamed(std::string_view name) {
  const std::optional<Type> type = FindType(name);
  if (!type)
    Refuse(game::Quoted(Printable(name)) + " is not a type",
           "use u8, i8, u16, i16, u32, i32, u64, i64, f32 or f64");
  return *type;
}

std::string NameOf(Type type) { return std::string(kNames.at(static_cast<size_t>(type))); }

uint32_t BytesOf(Type type) {
  return WithType(type, [](auto zero) -> uint32_t { return sizeof zero; });
}

std::string ShowValue(Type type, const uint8_t* bytes) {
  return WithType(type, [&](auto value) {
    std::memcpy(&value, bytes, sizeof value);
    std::array<char, 32> text;
    return std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr);
  });
}

Condition EqualTo(Type type, std::string_view text) {
  text = Trim(text);
  if (const size_t dots = text.find(".."); dots != std::string_view::npos) {
    const long double first = ParseValue(type, Trim(text.substr(0, dots)));
    const long double second = ParseValue(type, Trim(text.substr(dots + 2)));
    return {Condition::Kind::kEqual, std::min(first, second), std::max(first, second)};
  }
  const long double value = ParseValue(type, text);
  if (type < Type::kF32) return {Condition::Kind::kEqual, value, value};
  const size_t point = text.find('.');
  const long double margin =
      0.5L / std::pow(10.0L, point == std::string_view::npos ? 0 : text.size() - point - 1);
  return {Condition::Kind::kEqual, value - margin, value + margin};
}

}  // namespace blurlan::scan
