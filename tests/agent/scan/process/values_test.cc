// Value scans of the test's own memory.
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>

#include "tests/agent/scan/process/scanner.h"

namespace blurlan::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::string Hex(const volatile void* address) {
  std::ostringstream text;
  text << const_cast<const void*>(address);
  return text.str();
}

class ValueScanTest : public ScannerTest {
 protected:
  ValueScanTest() { prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); }

  void SearchFields() const {
    Scan({"search", "i32", "unknown", "--pid", pid_, "--in", Hex(fields_.data()), "--size", "24"});
  }

  const std::string pid_ = std::to_string(getpid());
  std::array<volatile int32_t, 6> fields_ = {5, 5, 5, 5, 5, 5};
};

TEST_F(ValueScanTest, EachConditionKeepsItsOwn) {
  SearchFields();
  for (size_t n = 1; n < fields_.size(); ++n) fields_[n] = -2;
  EXPECT_THAT(Scan({"narrow", "changed"}), HasSubstr("# 5 candidates"));
  for (size_t n = 2; n < fields_.size(); ++n) fields_[n] = 1;
  EXPECT_THAT(Scan({"narrow", "increased"}), HasSubstr("# 4 candidates"));
  for (size_t n = 3; n < fields_.size(); ++n) fields_[n] = -static_cast<int>(n);
  EXPECT_THAT(Scan({"narrow", "decreased"}), HasSubstr("# 3 candidates"));
  fields_[3] = 9;
  EXPECT_THAT(Scan({"narrow", "unchanged"}), HasSubstr("# 2 candidates"));
  EXPECT_THAT(ResultLines(Scan({"narrow", "equal", "-5"})), ElementsAre(HasSubstr(" + 0x14]  # now -5")));
}

TEST_F(ValueScanTest, AllMemoryIsSearchedAndWhatIsFreedDropsOut) {
  const auto page = [] {
    void* start = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return static_cast<volatile float*>(start);
  };
  volatile float* kept = page();
  volatile float* freed = page();
  kept[1023] = 8123.44F;
  freed[0] = 8123.44F;
  EXPECT_THAT(Scan({"search", "f32", "8123.4", "--pid", pid_}), HasSubstr(Hex(freed)));
  mprotect(const_cast<float*>(freed), 4096, PROT_NONE);
  EXPECT_THAT(Scan({"narrow", "unchanged"}), AllOf(HasSubstr(Hex(&kept[1023])), Not(HasSubstr(Hex(freed)))));
}

TEST_F(ValueScanTest, AMistakeLosesNeitherTheScanNorAnotherFile) {
  SearchFields();
  const std::string scan = ReadFile(folder_ / "blurlan.scan");
  ExpectRefusal({"narrow", "equal", "6"}, "Nothing matches");
  ExpectRefusal({"narrow", "bigger"}, "is not a condition");
  ExpectRefusal({"narrow", "equal"}, "is not a condition");
  ExpectRefusal({"narrow", "changed", "--pid", "1"}, "not of 1");
  ExpectRefusal({"search", "u8", "1", "--pid", pid_, "--in", "0x10"}, "Nothing is readable at 0x10");
  EXPECT_EQ(ReadFile(folder_ / "blurlan.scan"), scan);

  WriteFile(folder_ / "notes.txt", "mine");
  ExpectRefusal({"search", "u8", "1", "--pid", pid_, "--file", "notes.txt"}, "would be lost");
  ExpectRefusal({"pointers", "--pid", pid_, "--address", Hex(&fields_), "--out", "notes.txt"},
                "would be lost");
  EXPECT_EQ(ReadFile(folder_ / "notes.txt"), "mine");
}

TEST_F(ValueScanTest, ADamagedScanIsRefusedWhereverTheDamageIs) {
  SearchFields();
  const std::string scan = ReadFile(folder_ / "blurlan.scan");
  for (size_t at = 0; at < scan.size(); at += 3) {
    std::string flipped = scan;
    flipped[at] ^= 0x40;
    for (const std::string& damaged : {flipped, scan.substr(0, at)}) {
      WriteFile(folder_ / "blurlan.scan", damaged);
      ExpectRefusal({"narrow", "unchanged"}, "blurlan-scan search");
    }
  }
}

}  // namespace
}  // namespace blurlan::testing
