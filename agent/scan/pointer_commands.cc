#include <algorithm>
#include <iostream>
#include <thread>

#include "agent/scan/chain_file.h"
#include "agent/scan/commands.h"
#include "agent/scan/files.h"
#include "agent/scan/view.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

Range RootNamed(const Target& target, const std::string& name) {
  if (const Module* module = target.ModuleNamed(name)) return *module;
  const size_t dots = name.find("..");
  const std::optional<uint64_t> begin = ParseNumber(name.substr(0, dots));
  const std::optional<uint64_t> end =
      dots == std::string::npos ? std::nullopt : ParseNumber(name.substr(dots + 2));
  if (!begin || !end || *begin >= *end) {
    Refuse(
        game::Quoted(Printable(name)) + " is no module of " + target.name,
        "give --from a name that `blurlan-scan info --all` lists, a range like 0x400000..0x500000, or all");
  }
  return {*begin, *end};
}

std::vector<Range> Roots(const Target& target, const std::vector<std::string>& names) {
  const auto program = std::ranges::find_if(target.modules, &Module::program);
  // The profile can name no other module than the game's.
  if (names.empty() && program != target.modules.end() && program->windows && program->fixed)
    return {*program};
  std::vector<Range> roots;
  for (const std::string& name : names.empty() ? std::vector<std::string>{"all"} : names) {
    if (name == "all") {
      roots.insert(roots.end(), target.modules.begin(), target.modules.end());
    } else {
      roots.push_back(RootNamed(target, name));
    }
  }
  if (roots.empty())
    Refuse("No module shows where the static data is", "give it as a range, like --from 0x400000..0x500000");
  return roots;
}

// Writes all chains to the file, and prints the first.
class Output {
 public:
  Output(const Options& options, const Target& target, uint64_t goal)
      : options_(options), target_(target), file_(options.out, kChainsSignature) {
    file_.Write(" to " + Hex(goal) + " in " + target.name + ", shortest first\n" + RunNote(target) + "\n");
  }

  void Add(const Chain& chain) {
    const std::string line = Spell(chain) + "\n";
    file_.Write(line);
    if (count_++ < options_.show) shown_ += line;
  }
  uint64_t count() const { return count_; }

  void Finish(bool cut, const std::string& cause_of_none, const std::string& remedy) {
    target_.CheckRunning();
    if (count_ == 0) Refuse(cause_of_none + ", so " + options_.out + " stays as it was", remedy);
    if (cut) file_.Write(std::string(kCutNote) + "\n");
    file_.Commit();
    std::cout << shown_ << std::flush;
    std::cerr << Count(count_, "chain") << " written to " << options_.out << ".\n";
  }

 private:
  const Options& options_;
  const Target& target_;
  NewFile file_;
  uint64_t count_ = 0;
  std::string shown_;
};

// Following the earlier chains gives those that both runs have, without a second search.
void Keep(const Options& options, const Target& target, uint64_t goal, Output& output) {
  const std::vector<Range> roots =
      options.roots.empty() ? std::vector<Range>{{0, UINT64_MAX}} : Roots(target, options.roots);
  uint64_t earlier = 0;
  bool cut = false;
  const ChainFileNotes notes = ReadChains(options.keep, target, [&](const Chain& chain) {
    if (++earlier % 250'000 == 0) std::cerr << "Followed " << Count(earlier, "chain") << '\n';
    const auto too_far = [&](uint64_t offset) { return offset > options.max_offset.value_or(UINT64_MAX); };
    if (chain.offsets.size() > options.depth.value_or(UINT64_MAX) ||
        std::ranges::any_of(chain.offsets, too_far))
      return;
    if (Resolve(chain, target) != goal) return;
    const uint64_t start = Resolve({chain.module, chain.root}, target).value_or(0);
    if (std::ranges::none_of(roots, [&](const Range& root) { return root.Holds(start); })) return;
    cut |= output.count() == options.limit;
    if (!cut) output.Add(chain);
  });
  if (notes.same_run)
    std::cerr << options.keep << " is from this same run of the program. Restart that to weed out more.\n";
  output.Finish(cut || notes.cut,
                "None of the " + Count(earlier, "chain") + " in " + options.keep + " leads to " + Hex(goal),
                notes.cut ? "that file lacks some, so scan anew with a higher --limit or a lower --max-offset"
                          : "check the address, or scan anew with a higher --depth or --max-offset");
}

}  // namespace

void Pointers(const Options& options) {
  const std::unique_ptr<Target> target = Attach(options);
  const uint64_t goal = View(*target, ProfileFile(options, *target), options.index).Address(options.address);
  Output output(options, *target, goal);
  if (!options.keep.empty()) {
    Keep(options, *target, goal, output);
    return;
  }
  PointerLimits limits;
  limits.depth = static_cast<int>(options.depth.value_or(limits.depth));
  limits.max_offset = options.max_offset.value_or(limits.max_offset);
  limits.chains = options.limit;
  limits.memory_mb = options.memory_mb;
  limits.threads =
      static_cast<int>(options.threads.value_or(std::clamp(std::thread::hardware_concurrency(), 1U, 16U)));
  const FoundChains found = ScanPointers(*target, Roots(*target, options.roots), goal, limits, &std::cerr);
  for (const FoundChain& chain : found.chains) output.Add(chain.ToChain(*target));
  output.Finish(found.cut, "No chain leads to " + Hex(goal),
                "raise --depth or --max-offset, or give --from all");
  if (found.cut)
    std::cerr << "There are more. These are the shortest, with the smallest offsets; --limit allows more.\n";
}

void ResolveChains(const Options& options) {
  if (options.expressions.empty() == options.chains.empty())
    Refuse("resolve takes chains or --chains FILE", "give one of the two");
  const std::unique_ptr<Target> target = Attach(options);
  if (options.chains.empty()) {
    View view(*target, ProfileFile(options, *target), options.index);
    for (const std::string& text : options.expressions) std::cout << Hex(view.Address(text)) << '\n';
    return;
  }
  uint64_t count = 0;
  uint64_t sound = 0;
  ReadChains(options.chains, *target, [&](const Chain& chain) {
    const std::optional<uint64_t> address = Resolve(chain, *target);
    const bool readable = address && target->Get<uint8_t>(*address);
    sound += readable ? 1 : 0;
    if (count++ < options.show)
      std::cout << Spell(chain) << "  # " << (readable ? Hex(*address) : "leads nowhere") << '\n';
  });
  target->CheckRunning();
  if (sound == 0)
    Refuse("No chain in " + options.chains + " leads anywhere",
           "bring the program into the state that it was scanned in");
  std::cerr << sound << " of " << Count(count, "chain") << " led to readable memory.\n";
}

}  // namespace blurlan::scan
