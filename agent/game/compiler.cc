#include "agent/game/compiler.h"

#include <algorithm>
#include <array>
#include <utility>

namespace blurlan::game {
namespace {

constexpr int kMaxDepth = 64;  // Evaluation recurses on the game's stack.

struct Sign {
  std::string_view text;
  Op op;
  int binding = 0;
};
constexpr auto kOperators = std::to_array<Sign>({{"==", Op::kEqual, 1},
                                                 {"!=", Op::kNotEqual, 1},
                                                 {"<", Op::kLess, 1},
                                                 {"<=", Op::kLessOrEqual, 1},
                                                 {">", Op::kGreater, 1},
                                                 {">=", Op::kGreaterOrEqual, 1},
                                                 {"&", Op::kAnd, 2},
                                                 {"+", Op::kAdd, 3},
                                                 {"-", Op::kSubtract, 3},
                                                 {"*", Op::kMultiply, 4}});
constexpr auto kReads = std::to_array<Sign>({{"u8", Op::kU8},
                                             {"u16", Op::kU16},
                                             {"u32", Op::kU32},
                                             {"i8", Op::kI8},
                                             {"i16", Op::kI16},
                                             {"i32", Op::kI32},
                                             {"f32", Op::kF32}});

struct Variable {
  std::string_view text;
  Uses bit;
};
constexpr auto kVariables = std::to_array<Variable>({{"race", kUsesRace},
                                                     {"i", kUsesIndex},
                                                     {"racer", kUsesRacer},
                                                     {"payload", kUsesPayload},
                                                     {"item", kUsesItem}});

template <typename Table>
const typename Table::value_type* Find(const Table& table, std::string_view text) {
  const auto found = std::find_if(table.begin(), table.end(), [&](auto& row) { return row.text == text; });
  return found == table.end() ? nullptr : &*found;
}

// Works out what the node needs from what its parts need.
NodePtr Finish(Node node, const Line& line) {
  const auto include = [&](const NodePtr& part, int64_t times, uint32_t supplied) {
    if (!part) return;
    node.uses |= part->uses & ~supplied;
    node.max_steps += part->max_steps * times;
    node.depth = std::max(node.depth, part->depth + 1);
  };
  include(node.left, 1, 0);
  include(node.right, 1, 0);
  if (const auto& items = node.collection) {
    for (const NodePtr& part : {items->start, items->stride, items->count}) include(part, 1, 0);
    for (const NodePtr& part : {items->next, items->used, items->key}) include(part, kMaxItems, kUsesItem);
  }
  if (node.depth > kMaxDepth || node.max_steps > kMaxSteps) {
    Refuse(line, Quoted(line.key) + " makes too much work to run inside the game", "simplify it");
  }
  return std::make_shared<const Node>(std::move(node));
}

}  // namespace

Expression Compiler::Compile(Tokens& tokens, uint32_t allowed) {
  last_override_ = nullptr;
  NodePtr root = Parse(tokens);
  for (const Variable& variable : kVariables) {
    if ((root->uses & ~allowed & variable.bit) == 0) continue;
    Refuse(Culprit(tokens.line()), Quoted(variable.text) + " has no value in " + tokens.line().key,
           "work the address out without it");
  }
  return Expression(std::move(root));
}

void Compiler::CheckName(const Line& line) {
  if (Find(kVariables, line.key) || Find(kReads, line.key) || line.key == "none") {
    Refuse(line, Quoted(line.key) + " already has a meaning", "choose another name");
  }
  Define(line);
}

NodePtr Compiler::Parse(Tokens& tokens, int tightest) {
  if (++nesting_ > kMaxDepth)
    Refuse(Culprit(tokens.line()), "the expression nests too deeply", "simplify it");
  NodePtr left = ParseOperand(tokens);
  for (const Sign* sign; (sign = Find(kOperators, tokens.next())) && sign->binding > tightest;) {
    tokens.Take();
    NodePtr right = Parse(tokens, sign->binding);
    left = Finish({.op = sign->op, .left = left, .right = std::move(right)}, Culprit(tokens.line()));
  }
  --nesting_;
  return left;
}

NodePtr Compiler::ParseOperand(Tokens& tokens) {
  if (tokens.TakeIf("(")) return ParseUntil(tokens, ")");
  Node node;
  if (tokens.AtNumber()) {
    node.number = tokens.TakeNumber();
  } else if (tokens.TakeIf("[")) {
    node = {.op = Op::kPointer, .left = ParseUntil(tokens, "]")};
  } else if (const Sign* read = Find(kReads, tokens.next())) {
    tokens.Take();
    tokens.Expect("[");
    node = {.op = read->op, .left = ParseUntil(tokens, "]")};
  } else if (const Variable* variable = Find(kVariables, tokens.next())) {
    tokens.Take();
    node = {.op = Op::kVariable, .number = variable->bit, .uses = variable->bit};
  } else {
    return ParseName(tokens);
  }
  return Finish(std::move(node), Culprit(tokens.line()));
}

NodePtr Compiler::ParseName(Tokens& tokens) {
  const std::string name(tokens.next());
  if (name.empty() || name[0] < '_' || name[0] > 'z')
    tokens.RefuseNext("a number, a name or a read like u8[x]");
  tokens.Take();
  const auto found = lines_.find("let " + name);
  if (found == lines_.end()) {
    if (tokens.next() == "[") {
      Refuse(tokens.line(), Quoted(name) + " is not a type that can be read here",
             "use u8, u16, u32, i8, i16, i32 or f32");
    }
    Refuse(tokens.line(), Quoted(name) + " is not defined",
           "check the spelling, define it with let, or put 0x before a hexadecimal number");
  }
  const Line& line = found->second;
  const Definition& definition = Define(line);
  if (!line.built_in) last_override_ = &line;
  if (tokens.TakeIf("(") != (definition.collection != nullptr)) {
    Refuse(Culprit(tokens.line()),
           Quoted(name) + (definition.collection ? " is" : " is not") + " a collection",
           "define and use it in the same way: a let as " + name + ", a collection as " + name + "(i)");
  }
  if (definition.value) return definition.value;
  Node node = {.op = Op::kItem, .left = ParseUntil(tokens, ")"), .collection = definition.collection};
  return Finish(std::move(node), Culprit(tokens.line()));
}

NodePtr Compiler::ParseUntil(Tokens& tokens, std::string_view closer) {
  NodePtr node = Parse(tokens);
  tokens.Expect(closer);
  return node;
}

std::shared_ptr<const Collection> Compiler::ParseCollection(Tokens& tokens) {
  const Line& line = tokens.line();
  auto items = std::make_shared<Collection>();
  struct Part {
    std::string_view text;
    NodePtr* node;
    bool required;
  };
  const bool list = line.kind == "list";
  const bool table = line.kind == "table";
  items->kind = list ? Collection::Kind::kList : table ? Collection::Kind::kTable : Collection::Kind::kArray;
  const std::array<Part, 5> parts = {
      Part{list ? "first" : "start", &items->start, true},
      list ? Part{"next", &items->next, true} : Part{"stride", &items->stride, table},
      Part{"count", &items->count, !list}, Part{"used", &items->used, false},
      Part{"key", &items->key, false}};
  do {
    const Part* part = Find(parts, tokens.next());
    if (part == nullptr)
      tokens.RefuseNext(list ? "first, next, count, used or key" : "start, stride, count, used or key");
    if (*part->node) Refuse(line, Quoted(part->text) + " is given twice", "remove one of the two");
    tokens.Take();
    *part->node = Parse(tokens);
  } while (tokens.TakeIf(","));
  if (!tokens.next().empty()) tokens.RefuseNext("a comma");
  for (const Part& part : parts) {
    if (part.required && !*part.node) {
      Refuse(line, "the " + line.kind + " lacks " + Quoted(part.text),
             "add it, with its value, after a comma");
    }
  }
  return items;
}

const Compiler::Definition& Compiler::Define(const Line& line) {
  if (const auto known = definitions_.find(line.key); known != definitions_.end()) return known->second;
  if (!line.built_in) last_override_ = &line;
  if (!being_defined_.insert(line.key).second) {
    Refuse(Culprit(line), Quoted(line.key) + " is defined through itself", "write out what it stands for");
  }
  Tokens tokens(line);
  Definition definition;
  if (line.kind == "let") {
    definition.value = Parse(tokens);
  } else {
    definition.collection = ParseCollection(tokens);
  }
  tokens.ExpectEnd();
  being_defined_.erase(line.key);
  return definitions_[line.key] = std::move(definition);
}

const Line& Compiler::Culprit(const Line& line) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): lines outlive the compiler.
  return line.built_in && last_override_ != nullptr ? *last_override_ : line;
}

}  // namespace blurlan::game
