#include "agent/sim/address_space.h"

#include <algorithm>
#include <cstring>

namespace blurlan::sim {

uint32_t AddressSpace::AllocateWith(const std::vector<uint8_t>& bytes) {
  const uint32_t address = Allocate(bytes.size());
  std::copy(bytes.begin(), bytes.end(), Find(address, bytes.size()));
  return address;
}

uint32_t AddressSpace::Word(uint32_t address) {
  uint32_t value = 0;
  std::memcpy(&value, Find(address, sizeof value), sizeof value);
  return value;
}

FakeAddressSpace::FakeAddressSpace() { blocks_[kStaticsBegin].resize(kStaticsEnd - kStaticsBegin); }

uint32_t FakeAddressSpace::Allocate(uint32_t size) {
  constexpr uint32_t kHeap = 0x0800'0000;
  constexpr uint32_t kGap = 0x100;
  // The first hole that fits, so that a party of any length stays within 32 bits.
  uint32_t address = kHeap;
  for (auto block = blocks_.lower_bound(kHeap); block != blocks_.end(); ++block) {
    if (address + size + kGap <= block->first) break;
    address = (block->first + static_cast<uint32_t>(block->second.size()) + kGap + 15) & ~15U;
  }
  blocks_[address].resize(size);
  return address;
}

uint8_t* FakeAddressSpace::Find(uint32_t address, size_t size) {
  auto block = blocks_.upper_bound(address);
  if (block == blocks_.begin()) return nullptr;
  --block;
  std::vector<uint8_t>& bytes = block->second;
  const size_t offset = address - block->first;
  return offset < bytes.size() && size <= bytes.size() - offset ? &bytes[offset] : nullptr;
}

bool FakeAddressSpace::Read(uint32_t address, void* out, size_t size) {
  const uint8_t* bytes = Find(address, size);
  if (bytes != nullptr) std::memcpy(out, bytes, size);
  return bytes != nullptr;
}

}  // namespace blurlan::sim
