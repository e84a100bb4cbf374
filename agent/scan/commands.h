// The commands of blurlan-scan, which docs/scanning.md describes. Results go to standard output and progress
// to standard error. Each throws a Refusal when it cannot do its work or finds nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/scan/pointer_scan.h"
#include "agent/scan/target.h"

namespace blurlan::scan {

// Paths are UTF-8.
struct Options {
  std::optional<uint64_t> pid;
  std::string name = "Blur.exe";
  std::optional<uint64_t> guest_base;
  std::string profile;
  std::optional<uint64_t> index;
  uint64_t show = 30;

  std::string file = "blurlan.scan";
  std::string type, value, condition, key;
  std::vector<std::string> objects;
  std::optional<uint64_t> size;
  bool unaligned = false;

  std::string address, out, keep, chains;
  std::vector<std::string> roots;
  std::optional<uint64_t> depth, max_offset;
  uint64_t limit = PointerLimits().chains;
  uint64_t memory_mb = PointerLimits().memory_mb;
  std::optional<uint64_t> threads;

  std::vector<std::string> expressions;
  std::string what, pattern, text;
  bool code = false, watch = false, all = false;
  uint64_t every_ms = 200;
  std::optional<uint64_t> seconds;
};

std::unique_ptr<Target> Attach(const Options& options);
// The one that was named, else the one beside the program as the hook takes it, else empty.
std::filesystem::path ProfileFile(const Options& options, const Target& target);

void Info(const Options& options);
void Search(const Options& options);
void NarrowScan(const Options& options);
void Results(const Options& options);
void Pointers(const Options& options);
void ResolveChains(const Options& options);
void Inspect(const Options& options);
void Trace(const Options& options);
void FindBytes(const Options& options);

}  // namespace blurlan::scan
