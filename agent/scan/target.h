// Another process, seen from outside. Nothing here can write to it, stop it or run code in it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace blurlan::scan {

inline constexpr uint64_t kPageBytes = 4096;

struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  bool Holds(uint64_t address) const { return address >= begin && address < end; }
};

struct Region : Range {
  bool writable = false;
  bool executable = false;
};

// A program or library, with its code and static data.
struct Module : Range {
  std::string name;
  bool program = false;
  bool windows = false;
  bool fixed = false;  // At the same address in every run.
  int pointer_bytes = 4;
};

class Target {
 public:
  virtual ~Target() = default;

  // False if any of the bytes is unreadable. Any thread may ask.
  virtual bool Read(uint64_t address, void* out, size_t size) const = 0;
  virtual bool Running() const = 0;

  template <typename T>
  std::optional<T> Get(uint64_t address) const {
    T value;
    if (!Read(address, &value, sizeof value)) return std::nullopt;
    return value;
  }
  std::optional<uint64_t> Pointer(uint64_t address) const;
  // Fills what is unreadable with zeros, and returns those parts.
  std::vector<Range> ReadAround(uint64_t address, std::span<uint8_t> out) const;
  // Refuses if it has ended, as what was read since then means nothing.
  void CheckRunning() const;

  const Module* ModuleAt(uint64_t address) const;
  // Whatever the letter case.
  const Module* ModuleNamed(const std::string& wanted) const;

  uint32_t pid = 0;
  std::string run;  // Tells this run from any other with the same pid.
  std::string name;
  std::filesystem::path folder;  // The program's; empty if unknown.
  int pointer_bytes = 4;
  std::vector<Region> regions;  // The readable ones when it was opened, in order.
  std::vector<Module> modules;  // In order.
};

std::unique_ptr<Target> OpenTarget(uint32_t pid);
// What Target::run would be; empty if there is no such process. It reads nobody's memory.
std::string RunOf(uint32_t pid);

// The game's 32-bit memory, which a native host keeps in one piece from `base` on.
std::unique_ptr<Target> GuestOf(std::unique_ptr<Target> host, uint64_t base);

// The processes whose program has this file name, whatever the letter case. It reads nobody's memory.
std::vector<uint32_t> ProcessesNamed(const std::string& name);

}  // namespace blurlan::scan
