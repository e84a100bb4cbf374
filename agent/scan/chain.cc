#include "agent/scan/chain.h"

#include <algorithm>

#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

bool TakeIf(std::string_view& text, char sign) {
  text = Trim(text);
  if (!text.starts_with(sign)) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<uint64_t> TakeNumber(std::string_view& text) {
  text = Trim(text);
  const std::string_view digits = text.substr(0, text.find_first_of(" \t+-]"));
  text.remove_prefix(digits.size());
  return ParseNumber(digits);
}

// The sum of any number of "+ n" and "- n", modulo 2^64.
std::optional<uint64_t> TakeOffset(std::string_view& text) {
  for (uint64_t sum = 0;;) {
    const bool plus = TakeIf(text, '+');
    if (!plus && !TakeIf(text, '-')) return sum;
    const std::optional<uint64_t> number = TakeNumber(text);
    if (!number) return std::nullopt;
    sum += plus ? *number : -*number;
  }
}

}  // namespace

Chain ChainAt(const Target& target, uint64_t address) {
  const Module* module = target.ModuleAt(address);
  if (module == nullptr || module->fixed) return {.root = address};
  return {module->name, address - module->begin};
}

std::string Spell(const Chain& chain) {
  std::string text(chain.offsets.size(), '[');
  if (!chain.module.empty()) text += '"' + chain.module + "\" + ";
  text += Hex(chain.root);
  for (const uint64_t offset : chain.offsets) {
    const bool negative = static_cast<int64_t>(offset) < 0;
    text += negative ? "] - " : "] + ";
    text += Hex(negative ? -offset : offset);
  }
  return text;
}

std::optional<Chain> ParseChain(std::string_view text) {
  Chain chain;
  size_t steps = 0;
  while (TakeIf(text, '[')) ++steps;
  std::optional<uint64_t> start = 0;
  if (TakeIf(text, '"')) {
    chain.module = text.substr(0, text.find('"'));
    text.remove_prefix(chain.module.size());
    if (chain.module.empty() || !TakeIf(text, '"')) return std::nullopt;
  } else {
    start = TakeNumber(text);
  }
  std::optional<uint64_t> offset = TakeOffset(text);
  if (!start || !offset) return std::nullopt;
  chain.root = *start + *offset;
  while (chain.offsets.size() < steps) {
    offset = TakeIf(text, ']') ? TakeOffset(text) : std::nullopt;
    if (!offset) return std::nullopt;
    chain.offsets.push_back(*offset);
  }
  if (!Trim(text).empty()) return std::nullopt;
  return chain;
}

std::optional<uint64_t> Resolve(const Chain& chain, const Target& target) {
  uint64_t address = chain.root;
  if (!chain.module.empty()) {
    const Module* module = target.ModuleNamed(chain.module);
    if (module == nullptr) return std::nullopt;
    address += module->begin;
  }
  for (const uint64_t offset : chain.offsets) {
    const uint64_t pointer = target.Pointer(address).value_or(0);
    if (pointer == 0) return std::nullopt;
    address = pointer + offset;
  }
  return address;
}

}  // namespace blurlan::scan
