// Pointer scans of a program whose heap differs in every run.
#include <algorithm>

#include "tests/agent/scan/heap/heap.h"
#include "tests/agent/scan/process/scanner.h"

namespace blurlan::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr int kMegabytes = 8;

class PointersTest : public ScannerTest {
 protected:
  std::vector<std::string> Pointers(const RandomHeap& heap, const std::string& out,
                                    const std::string& keep = "") {
    std::vector<std::string> words = {"pointers",  "--pid", heap.pid(), "--address",
                                      heap.goal(), "--out", out};
    words.insert(words.end(), {"--depth", "4", "--max-offset", "0x200"});
    if (!keep.empty()) words.insert(words.end(), {"--keep", keep});
    Scan(words);
    return ResultLines(ReadFile(folder_ / out));
  }

  void FindTheChainAndRestart(const Wine* wine) {
    const std::vector<std::string> first = Pointers(RandomHeap(wine, kMegabytes), "first");
    EXPECT_GT(first.size(), 1) << "Some must hold by chance.";
    EXPECT_TRUE(std::ranges::is_sorted(first, {}, [](auto& line) { return std::ranges::count(line, '['); }));
    const std::vector<std::string> kept = Pointers(RandomHeap(wine, kMegabytes), "second", "first");
    // What the program has left on its stack may hold in every run too.
    EXPECT_LT(kept.size(), first.size());
    const auto chain =
        std::ranges::find_if(kept, [](auto& line) { return line.ends_with(RandomHeap::kChainEnd); });
    ASSERT_NE(chain, kept.end());
    EXPECT_THAT(*chain, StartsWith("[[[[\"random_heap"));
    const RandomHeap third(wine, kMegabytes);
    EXPECT_EQ(Scan({"resolve", "--pid", third.pid(), *chain}), third.goal() + "\n");
  }
};

TEST_F(PointersTest, AFourStepChainOfA64BitProgramHoldsAfterRestarts) { FindTheChainAndRestart(nullptr); }

TEST_F(PointersTest, AFourStepChainOfA32BitProgramUnderWineHoldsAfterRestarts) {
  const Wine wine;
  FindTheChainAndRestart(&wine);
}

TEST_F(PointersTest, AFileOfChainsMayBeEditedAndABadOneIsExplained) {
  const RandomHeap heap(nullptr, kMegabytes);
  const std::string chain = Pointers(heap, "first").at(0);
  for (const char* end : {"\r\n", "\r", "\n\n"}) {
    WriteFile(folder_ / "edited", "\xef\xbb\xbf# mine" + (end + ("  " + chain) + "  # best"));
    EXPECT_THAT(Pointers(heap, "out", "edited"), ElementsAre(chain));
  }
  const auto keep = [&](const std::string& content, const std::string& cause) {
    WriteFile(folder_ / "bad", content);
    ExpectRefusal(
        {"pointers", "--pid", heap.pid(), "--address", heap.goal(), "--out", "out", "--keep", "bad"}, cause);
    EXPECT_THAT(ResultLines(ReadFile(folder_ / "out")), ElementsAre(chain));
  };
  keep("", "holds no chain");
  keep(chain + "\n[[0x10] + ", "line 2");
  keep("[0x10] + 0x8", "None of the 1 chain");
}

TEST_F(PointersTest, AProcessThatIsGoneIsSaidToBe) {
  std::string pid;
  {
    const RandomHeap heap(nullptr, 1);
    pid = heap.pid();
    EXPECT_THAT(Scan({"info", "--pid", pid}), HasSubstr("64-bit"));
    Scan({"search", "u64", "999", "--pid", pid});
  }
  ExpectRefusal({"narrow", "changed"}, "which has ended");
  ExpectRefusal({"info", "--pid", pid}, "No process has the id");
}

}  // namespace
}  // namespace blurlan::testing
