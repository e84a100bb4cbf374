// A profile's expression, compiled to a tree. Evaluating one allocates nothing and takes a bounded
// number of steps whatever the memory holds, so it can run inside the game.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "agent/game/memory.h"

namespace blurlan::game {

// No collection is walked further, even if its count or its links say so.
inline constexpr int64_t kMaxItems = 64;
// No key of a profile may take more.
inline constexpr int64_t kMaxSteps = 20'000;

// What an expression can refer to. An address of 0 is absent.
struct Variables {
  uint32_t race = 0;
  uint32_t index = 0;
  uint32_t racer = 0;
  uint32_t payload = 0;
  uint32_t item = 0;
};

// One bit for each member of Variables.
enum Uses : uint32_t { kUsesRace = 1, kUsesIndex = 2, kUsesRacer = 4, kUsesPayload = 8, kUsesItem = 16 };

enum class Op : uint8_t {
  kNumber,
  kVariable,
  // Reads at `left`.
  kPointer,
  kU8,
  kU16,
  kU32,
  kI8,
  kI16,
  kI32,
  kF32,
  // On `left` and `right`.
  kAdd,
  kSubtract,
  kMultiply,
  kAnd,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  // Item `left` of `collection`.
  kItem,
};

struct Node;
using NodePtr = std::shared_ptr<const Node>;

// Parts that a collection lacks are null.
struct Collection {
  enum class Kind { kArray, kTable, kList };
  Kind kind = Kind::kArray;
  NodePtr start;  // For a list, its first item.
  NodePtr stride;
  NodePtr count;
  NodePtr next;
  NodePtr used;
  NodePtr key;
};

struct Node {
  Op op = Op::kNumber;
  int64_t number = 0;  // For a variable, its bit of Uses.
  NodePtr left;
  NodePtr right;
  std::shared_ptr<const Collection> collection;

  // Of the whole tree below, for the checks that a profile has to pass.
  uint32_t uses = 0;
  int64_t max_steps = 1;
  int depth = 1;
};

class Expression {
 public:
  Expression() = default;
  explicit Expression(NodePtr root) : root_(std::move(root)) {}

  bool defined() const { return root_ != nullptr; }
  int64_t max_steps() const { return root_ ? root_->max_steps : 0; }
  // For an expression such as u8[x], its x. Undefined for any that is not the read of an integer.
  Expression AddressRead() const;

  // Absent if it is undefined, or meets a null pointer or unreadable memory.
  std::optional<int64_t> Evaluate(const Memory& memory, const Variables& variables) const;
  // Also absent outside the range.
  std::optional<uint32_t> Within(uint32_t least, uint32_t most, const Memory& memory,
                                 const Variables& variables) const;
  // 0 for absent.
  uint32_t Address(const Memory& memory, const Variables& variables) const;

 private:
  NodePtr root_;
};

}  // namespace blurlan::game
