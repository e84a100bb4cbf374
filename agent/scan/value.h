// The types that a value can have, and what a scan can ask of one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace blurlan::scan {

enum class Type : uint8_t { kU8, kI8, kU16, kI16, kU32, kI32, kU64, kI64, kF32, kF64 };

std::optional<Type> FindType(std::string_view name);
// Refuses an unknown name.
Type TypeNamed(std::string_view name);
std::string NameOf(Type type);

// Calls `visit` with a zero of the C++ type.
template <typename Visit>
auto WithType(Type type, Visit visit) {
  // NOLINTBEGIN(bugprone-branch-clone): the arguments differ in type.
  switch (type) {
    case Type::kU8:
      return visit(uint8_t{});
    case Type::kI8:
      return visit(int8_t{});
    case Type::kU16:
      return visit(uint16_t{});
    case Type::kI16:
      return visit(int16_t{});
    case Type::kU32:
      return visit(uint32_t{});
    case Type::kI32:
      return visit(int32_t{});
    case Type::kU64:
      return visit(uint64_t{});
    case Type::kI64:
      return visit(int64_t{});
    case Type::kF32:
      return visit(float{});
    default:
      return visit(double{});
  }
  // NOLINTEND(bugprone-branch-clone)
}

uint32_t BytesOf(Type type);
std::string ShowValue(Type type, const uint8_t* bytes);

struct Condition {
  enum class Kind { kAny, kEqual, kChanged, kUnchanged, kIncreased, kDecreased };
  Kind kind = Kind::kAny;
  // For kEqual, the least and the greatest value that will do. The type holds any 64-bit integer.
  long double least = 0;
  long double most = 0;
};

// From "3", "0x1f" or "599..699". A lone float stands for all that round to the digits given.
Condition EqualTo(Type type, std::string_view text);

}  // namespace blurlan::scan
