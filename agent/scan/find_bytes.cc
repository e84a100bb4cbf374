#include <algorithm>
#include <cctype>
#include <cstring>
#include <iostream>
#include <map>

#include "agent/ring/text.h"
#include "agent/scan/commands.h"
#include "agent/scan/pattern.h"
#include "agent/scan/words.h"
#include "agent/scan/work.h"

namespace blurlan::scan {
namespace {

// Calls `visit` for each address with the bytes from there on, at least `reach` of them if they are readable.
template <typename Visit>
void ForEachPlace(const Target& target, bool code, size_t reach, const std::string& stage, Visit visit) {
  constexpr uint64_t kPieceBytes = 1 << 20;
  std::vector<Range> ranges;
  uint64_t total = 0;
  for (const Region& region : target.regions) {
    const Module* module = target.ModuleAt(region.begin);
    if (code && (!region.executable || (module != nullptr && !module->program))) continue;
    total += region.end - region.begin;
    if (ranges.empty() || ranges.back().end != region.begin) ranges.push_back(region);
    ranges.back().end = region.end;
  }
  Progress progress(&std::cerr, stage, total);
  std::vector<uint8_t> bytes;
  for (const Range& range : ranges) {
    for (uint64_t start = range.begin; start < range.end; start += kPieceBytes) {
      bytes.resize(std::min(kPieceBytes + reach, range.end - start));
      target.ReadAround(start, bytes);
      const size_t places = std::min<uint64_t>(kPieceBytes, bytes.size());
      for (size_t at = 0; at < places; ++at) visit(start + at, std::span<const uint8_t>(bytes).subspan(at));
      progress.Advance(places);
    }
  }
}

// A function that is used all over the program stands out from others that start alike.
void CountCalls(const Target& target, std::map<uint64_t, uint64_t>& calls) {
  constexpr uint8_t kCall = 0xe8;
  constexpr size_t kCallBytes = 5;
  ForEachPlace(target, true, kCallBytes, "Counting calls",
               [&](uint64_t address, std::span<const uint8_t> bytes) {
                 if (bytes[0] != kCall || bytes.size() < kCallBytes) return;
                 int32_t distance = 0;
                 std::memcpy(&distance, &bytes[1], sizeof distance);
                 if (const auto callee = calls.find(address + kCallBytes + distance); callee != calls.end())
                   ++callee->second;
               });
}

std::string BytesAt(const Target& target, uint64_t address) {
  std::string text;
  for (uint64_t n = 0; n < 16; ++n) {
    if (const std::optional<uint8_t> byte = target.Get<uint8_t>(address + n))
      text += " " + ring::Hex({&*byte, 1});
  }
  std::ranges::transform(text, text.begin(),
                         [](char letter) { return static_cast<char>(std::toupper(letter)); });
  return text;
}

}  // namespace

void FindBytes(const Options& options) {
  constexpr size_t kMaxKept = 100'000;
  if (options.pattern.empty() == options.text.empty())
    Refuse("bytes takes a pattern or --text", "give one of the two");
  const Pattern pattern =
      options.text.empty() ? Pattern::Parse(options.pattern) : Pattern::OfText(options.text);
  const std::unique_ptr<Target> target = Attach(options);
  std::map<uint64_t, uint64_t> calls;  // By the address of a match.
  uint64_t count = 0;
  ForEachPlace(*target, options.code, pattern.max_bytes(), "Searching",
               [&](uint64_t address, std::span<const uint8_t> bytes) {
                 if (pattern.Starts(bytes) && count++ < kMaxKept) calls[address] = 0;
               });
  target->CheckRunning();
  if (count == 0) Refuse("Nothing matches", "shorten the pattern, or put ?? for the bytes that may differ");
  if (options.code) CountCalls(*target, calls);

  std::vector<std::pair<uint64_t, uint64_t>> matches(calls.begin(), calls.end());
  std::ranges::stable_sort(matches, [](const auto& a, const auto& b) { return a.second > b.second; });
  matches.resize(std::min<uint64_t>(matches.size(), options.show));
  for (const auto& [address, callers] : matches) {
    std::cout << Spell(ChainAt(*target, address)) << ' ' << BytesAt(*target, address) << "  # "
              << (target->ModuleAt(address) != nullptr ? "static" : "not static")
              << (options.code ? ", " + Count(callers, "direct call") : "") << '\n';
  }
  std::cout << "# " << Count(count, "place") << (count > options.show ? ", of which --show lists more" : "")
            << ".\n";
}

}  // namespace blurlan::scan
