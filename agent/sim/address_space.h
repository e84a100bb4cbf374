#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <vector>

namespace blurlan::sim {

// The game's static data lies in this range, which every address space has from the start, as zeros.
inline constexpr uint32_t kStaticsBegin = 0x10e6000;
inline constexpr uint32_t kStaticsEnd = 0x123a000;

// The 32-bit memory that a simulated game lives in.
class AddressSpace {
 public:
  virtual ~AddressSpace() = default;

  // Zeroed.
  virtual uint32_t Allocate(uint32_t size) = 0;
  virtual void Free(uint32_t address) = 0;
  // Null unless the whole range is mapped.
  virtual uint8_t* Find(uint32_t address, size_t size) = 0;

  uint32_t AllocateWith(const std::vector<uint8_t>& bytes);
  // These two need the range to be mapped.
  uint32_t Word(uint32_t address);
  template <typename T>
  void Put(uint32_t address, const T& value) {
    std::memcpy(Find(address, sizeof value), &value, sizeof value);
  }
};

// For hosts that are not 32-bit Windows. Blocks have gaps between them, so that a stray read fails.
class FakeAddressSpace : public AddressSpace {
 public:
  FakeAddressSpace();

  uint32_t Allocate(uint32_t size) override;
  void Free(uint32_t address) override { blocks_.erase(address); }
  uint8_t* Find(uint32_t address, size_t size) override;

  // False unless the whole range is mapped.
  bool Read(uint32_t address, void* out, size_t size);

 private:
  std::map<uint32_t, std::vector<uint8_t>> blocks_;
};

}  // namespace blurlan::sim
