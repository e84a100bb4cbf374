#include "agent/game/expression.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace blurlan::game {
namespace {

// A plain integer travels in registers, where an optional would go through memory at every node.
constexpr int64_t kAbsent = std::numeric_limits<int64_t>::min();
constexpr int64_t kMaxAddress = std::numeric_limits<uint32_t>::max();

int64_t EvaluateOperator(const Node& node, const Memory& memory, const Variables& variables);

int64_t NonNull(int64_t address) { return address > 0 && address <= kMaxAddress ? address : kAbsent; }

int64_t ValueOf(int64_t which, const Variables& variables) {
  switch (which) {
    case kUsesIndex:
      return variables.index;
    case kUsesRace:
      return NonNull(variables.race);
    case kUsesRacer:
      return NonNull(variables.racer);
    case kUsesPayload:
      return NonNull(variables.payload);
    default:
      return NonNull(variables.item);
  }
}

// Half of a tree is leaves, which are not worth a call.
inline int64_t Evaluate(const Node& node, const Memory& memory, const Variables& variables) {
  if (node.op == Op::kNumber) return node.number;
  if (node.op == Op::kVariable) return ValueOf(node.number, variables);
  return EvaluateOperator(node, memory, variables);
}

template <typename T>
int64_t Load(const Memory& memory, int64_t address) {
  T value;
  if (NonNull(address) == kAbsent || !memory.Read(address, &value, sizeof value)) return kAbsent;
  if constexpr (std::is_floating_point_v<T>) {
    if (!(std::fabs(value) < 1e18F)) return kAbsent;  // Also NaN.
    return static_cast<int64_t>(value > 0 ? std::ceil(value) : std::floor(value));
  } else {
    return value;
  }
}

int64_t Combine(Op op, int64_t left, int64_t right) {
  // Unsigned, so that an overflow wraps instead of being undefined.
  const uint64_t a = left;
  const uint64_t b = right;
  switch (op) {
    case Op::kAdd:
      return static_cast<int64_t>(a + b);
    case Op::kSubtract:
      return static_cast<int64_t>(a - b);
    case Op::kMultiply:
      return static_cast<int64_t>(a * b);
    case Op::kAnd:
      return left & right;
    case Op::kEqual:
      return left == right;
    case Op::kNotEqual:
      return left != right;
    case Op::kLess:
      return left < right;
    case Op::kLessOrEqual:
      return left <= right;
    case Op::kGreater:
      return left > right;
    default:
      return left >= right;
  }
}

// Slot n of an array or a table.
int64_t SlotItem(const Collection& collection, const Memory& memory, int64_t start, int64_t stride,
                 int64_t n) {
  const int64_t slot = NonNull(start + n * stride);
  return collection.kind == Collection::Kind::kArray ? NonNull(Load<uint32_t>(memory, slot)) : slot;
}

int64_t FindItem(const Collection& collection, int64_t wanted, const Memory& memory, Variables variables) {
  const auto part = [&](const NodePtr& node, int64_t otherwise) {
    return node ? Evaluate(*node, memory, variables) : otherwise;
  };
  const int64_t start = NonNull(part(collection.start, kAbsent));
  const int64_t stride = NonNull(part(collection.stride, sizeof(uint32_t)));
  const int64_t count = std::min(part(collection.count, kMaxItems), kMaxItems);
  if (wanted == kAbsent || start == kAbsent || stride == kAbsent) return kAbsent;

  const bool linked = collection.kind == Collection::Kind::kList;
  if (!linked && !collection.used && !collection.key) {
    return wanted >= 0 && wanted < count ? SlotItem(collection, memory, start, stride, wanted) : kAbsent;
  }
  int64_t rank = 0;
  for (int64_t n = 0; n < count; ++n) {
    int64_t item = start;
    if (!linked) {
      item = SlotItem(collection, memory, start, stride, n);
      if (item == kAbsent) continue;
    } else if (n > 0) {
      item = NonNull(part(collection.next, kAbsent));
      if (item == kAbsent || item == start) break;
    }
    variables.item = item;
    if (const int64_t used = part(collection.used, 1); used == 0 || used == kAbsent) continue;
    if (part(collection.key, rank++) == wanted) return item;
  }
  return kAbsent;
}

int64_t EvaluateOperator(const Node& node, const Memory& memory, const Variables& variables) {
  const int64_t left = Evaluate(*node.left, memory, variables);
  if (left == kAbsent) return kAbsent;
  switch (node.op) {
    case Op::kPointer:
      return NonNull(Load<uint32_t>(memory, left));
    case Op::kU8:
      return Load<uint8_t>(memory, left);
    case Op::kU16:
      return Load<uint16_t>(memory, left);
    case Op::kU32:
      return Load<uint32_t>(memory, left);
    case Op::kI8:
      return Load<int8_t>(memory, left);
    case Op::kI16:
      return Load<int16_t>(memory, left);
    case Op::kI32:
      return Load<int32_t>(memory, left);
    case Op::kF32:
      return Load<float>(memory, left);
    case Op::kItem:
      return FindItem(*node.collection, left, memory, variables);
    default:
      const int64_t right = Evaluate(*node.right, memory, variables);
      return right == kAbsent ? kAbsent : Combine(node.op, left, right);
  }
}

int64_t EvaluateRoot(const NodePtr& root, const Memory& memory, const Variables& variables) {
  return root ? Evaluate(*root, memory, variables) : kAbsent;
}

}  // namespace

Expression Expression::AddressRead() const {
  return root_ && root_->op >= Op::kU8 && root_->op <= Op::kI32 ? Expression(root_->left) : Expression();
}

std::optional<int64_t> Expression::Evaluate(const Memory& memory, const Variables& variables) const {
  const int64_t value = EvaluateRoot(root_, memory, variables);
  if (value == kAbsent) return std::nullopt;
  return value;
}

std::optional<uint32_t> Expression::Within(uint32_t least, uint32_t most, const Memory& memory,
                                           const Variables& variables) const {
  const int64_t value = EvaluateRoot(root_, memory, variables);
  if (value < least || value > most) return std::nullopt;
  return static_cast<uint32_t>(value);
}

uint32_t Expression::Address(const Memory& memory, const Variables& variables) const {
  return Within(1, kMaxAddress, memory, variables).value_or(0);
}

}  // namespace blurlan::game
