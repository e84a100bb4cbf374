// What users type, and what they are told.
#include "agent/scan/words.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "agent/scan/chain.h"
#include "agent/scan/denial.h"
#include "agent/scan/layout.h"
#include "agent/scan/pattern.h"
#include "agent/scan/value.h"

namespace blurlan::scan {
namespace {

auto Refuses(const std::string& words) {
  return ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr(words));
}

TEST(ScanWordsTest, AChainReadsBackAndIsAnExpressionOfTheProfile) {
  const Chain fixed = {"", 0x11aa04c, {0xc90, 0x30, 0}};
  EXPECT_EQ(Spell(fixed), "[[[0x11aa04c] + 0xc90] + 0x30] + 0x0");
  EXPECT_NO_THROW(Layout("").CheckLine("race.laps", "u8[" + Spell(fixed) + "]"));
  for (const Chain& chain : {fixed, Chain{"my # host", 0x4040, {0x18, -uint64_t{8}}}, Chain{"", 16}}) {
    EXPECT_EQ(ParseChain(Spell(chain)), chain);
  }
  for (const char* text :
       {"", "[0x10", "[0x10] + ", "[010]", "[\"\" + 1]", "[1] x", "[0x10000000000000000]"}) {
    EXPECT_EQ(ParseChain(text), std::nullopt) << text;
  }
}

TEST(ScanWordsTest, AValueMustFitItsTypeAndAFloatCoversItsRounding) {
  EXPECT_EQ(EqualTo(Type::kI8, "-0x80").least, -128);
  EXPECT_EQ(EqualTo(Type::kU64, "18446744073709551615").most, static_cast<long double>(UINT64_MAX));
  EXPECT_EQ(EqualTo(Type::kU16, "699..599").least, 599);
  EXPECT_NEAR(EqualTo(Type::kF32, "12.5").most, 12.55, 1e-9);
  EXPECT_THAT([] { EqualTo(Type::kU8, "256"); }, Refuses("does not fit"));
  EXPECT_THAT([] { EqualTo(Type::kU8, "1.5"); }, Refuses("not a whole number"));
  EXPECT_THAT([] { EqualTo(Type::kF32, "nan"); }, Refuses("not a number"));
  EXPECT_THAT([] { TypeNamed("int"); }, Refuses("not a type"));
}

TEST(ScanWordsTest, APatternsGapMayHoldAFalseStart) {
  const Pattern pattern = Pattern::Parse("8B ?? * C2 * 10 00");
  std::vector<uint8_t> bytes(250, 0x90);
  bytes[0] = 0x8b;
  bytes[3] = bytes[120] = 0xc2;
  bytes[240] = 0x10;
  EXPECT_FALSE(pattern.Starts(bytes));
  bytes[241] = 0;
  EXPECT_TRUE(pattern.Starts(bytes));
  bytes[120] = 0;
  EXPECT_FALSE(pattern.Starts(bytes));
  EXPECT_THAT([] { Pattern::Parse("8B 0"); }, Refuses("not a pattern"));
  EXPECT_THAT([] { Pattern::Parse("* 8B"); }, Refuses("lacks bytes"));
}

TEST(ScanWordsTest, ADeniedReadIsExplainedByItsCause) {
  EXPECT_THAT([] { RefuseDenied(7, true, 1); }, Refuses("sysctl kernel.yama.ptrace_scope=0"));
  EXPECT_THAT([] { RefuseDenied(7, true, 3); }, Refuses("restart the PC"));
  EXPECT_THAT([] { RefuseDenied(7, false, 0); }, Refuses("another user's"));
  EXPECT_THAT([] { RefuseDenied(7, true, 0); }, Refuses("SYS_PTRACE"));
}

}  // namespace
}  // namespace blurlan::scan
