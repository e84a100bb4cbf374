#include "agent/scan/target.h"

#include <algorithm>
#include <utility>

#include "agent/scan/images.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

class Guest : public Target {
 public:
  Guest(std::unique_ptr<Target> host, uint64_t base) : host_(std::move(host)), base_(base) {
    pid = host_->pid;
    run = host_->run;
    name = host_->name;
    folder = host_->folder;
    for (Region region : host_->regions) {
      if (region.end <= base) continue;
      region.begin = std::max(region.begin, base) - base;
      region.end = std::min(region.end - base, kBytes);
      region.executable = true;  // A host runs its own code, and keeps the game's as data.
      if (region.begin < region.end) regions.push_back(region);
    }
    if (std::optional<Module> image = WindowsImageAt(*this, kImageBase)) {
      image->name = "guest";
      modules.push_back(*image);
    }
  }

  bool Read(uint64_t address, void* out, size_t size) const override {
    return address < kBytes && size <= kBytes - address && host_->Read(base_ + address, out, size);
  }
  bool Running() const override { return host_->Running(); }

 private:
  static constexpr uint64_t kBytes = 1ULL << 32;
  static constexpr uint64_t kImageBase = 0x400000;

  const std::unique_ptr<Target> host_;
  const uint64_t base_;
};

}  // namespace

std::optional<uint64_t> Target::Pointer(uint64_t address) const {
  uint64_t value = 0;
  if (!Read(address, &value, pointer_bytes)) return std::nullopt;
  return value;
}

std::vector<Range> Target::ReadAround(uint64_t address, std::span<uint8_t> out) const {
  std::vector<Range> holes;
  if (Read(address, out.data(), out.size())) return holes;
  while (!out.empty()) {
    const size_t size = std::min<uint64_t>(out.size(), kPageBytes - address % kPageBytes);
    if (!Read(address, out.data(), size)) {
      std::fill_n(out.begin(), size, 0);
      if (holes.empty() || holes.back().end != address) holes.push_back({address, address});
      holes.back().end += size;
    }
    address += size;
    out = out.subspan(size);
  }
  return holes;
}

void Target::CheckRunning() const {
  if (!Running()) Refuse("Process " + std::to_string(pid) + " has ended", "start it again and scan anew");
}

const Module* Target::ModuleAt(uint64_t address) const {
  const auto found =
      std::ranges::find_if(modules, [&](const Module& module) { return module.Holds(address); });
  return found == modules.end() ? nullptr : &*found;
}

const Module* Target::ModuleNamed(const std::string& wanted) const {
  auto found = std::ranges::find(modules, wanted, &Module::name);
  if (found == modules.end()) {
    found =
        std::ranges::find(modules, Lower(wanted), [](const Module& module) { return Lower(module.name); });
  }
  return found == modules.end() ? nullptr : &*found;
}

std::unique_ptr<Target> GuestOf(std::unique_ptr<Target> host, uint64_t base) {
  if (base % kPageBytes != 0) {
    Refuse("--guest-base " + Hex(base) + " is not the start of a page", "give a multiple of 0x1000");
  }
  auto guest = std::make_unique<Guest>(std::move(host), base);
  if (guest->regions.empty()) {
    Refuse("Nothing is readable in the 4 GB from " + Hex(base),
           "take --guest-base from this run of the host");
  }
  return guest;
}

}  // namespace blurlan::scan
