// A pointer scan of a large heap that is dense with pointers.
#include <chrono>
#include <thread>

#include "tests/agent/scan/heap/heap.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"

namespace blurlan::bench {
namespace {

struct Cost {
  double seconds = 0;
  double memory_mb = 0;
};

Cost Scan(std::vector<std::string> words, const testing::TempFolder& folder) {
  words.insert(words.begin(), testing::Program("blurlan-scan"));
  const double start_ms = NowMs();
  testing::Process scanner({words, {}, folder.path()});
  Cost cost;
  for (; scanner.Running(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    try {
      cost.memory_mb = PeakMemoryMb(scanner.pid());
    } catch (const std::runtime_error&) {
      break;  // It is just ending.
    }
  }
  cost.seconds = (NowMs() - start_ms) / 1000;
  Require(scanner.Wait() == 0, scanner.Output());
  return cost;
}

void Measure(const testing::Wine* wine, bool small) {
  const std::string target = wine != nullptr ? "32-bit" : "64-bit";
  Progress("Scanning a " + target + " program");
  const testing::RandomHeap heap(wine, small ? 4 : 1024);
  const testing::TempFolder folder;
  const Cost values = Scan({"search", "u32", "999", "--pid", heap.pid()}, folder);
  const Cost cost = Scan({"pointers", "--pid", heap.pid(), "--address", heap.goal(), "--out", "chains",
                          "--depth", "5", "--max-offset", small ? "0x80" : "0x1000"},
                         folder);
  const std::string chains = testing::ReadFile(folder / "chains");
  Require(chains.find(testing::RandomHeap::kChainEnd) != std::string::npos, "the true chain is missing");
  Print({"a pointer scan of 1 GB at depth 5, " + target,
         Figure(cost.seconds, "s") + " and " + Figure(cost.memory_mb, "MB"),
         "a value scan " + Figure(values.seconds, "s"), "under 20 s", cost.seconds < 20});
}

}  // namespace
}  // namespace blurlan::bench

int main(int argc, char** argv) {
  return blurlan::bench::Main(argc, argv, [](bool small) {
    const blurlan::testing::Wine wine;
    blurlan::bench::Measure(&wine, small);
    blurlan::bench::Measure(nullptr, small);
  });
}
