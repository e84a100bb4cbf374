#include "agent/files/capture_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

namespace blurlan::files {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Header(const std::string& player = "Ada") {
  return R"({"header":{"format":1,"streamId":"s1","machine":"PC","player":")" + player +
         R"(","startedAt":"2026-03-14T18:46:34.125Z"}})" + "\n";
}
const char kEnd[] = "{\"atMs\":5,\"raceEnd\":{}}\n";

struct Reading {
  explicit Reading(const std::string& text) : input(text), reader(input) {
    for (v1::Record record; reader.Next(record);) {
      seqs.push_back(record.seq());
      records.push_back(record);
    }
  }
  CaptureReader::Damage damage() const { return reader.first_damage().value_or(CaptureReader::Damage{}); }

  std::istringstream input;
  CaptureReader reader;
  std::vector<uint64_t> seqs;
  std::vector<v1::Record> records;
};

TEST(CaptureFileTest, NumbersRecordsFromTheLastSeq) {
  EXPECT_THAT(
      Reading(Header() + kEnd + "\n\r\n" + R"({"seq":"9","raceEnd":{}})" + "\n" + kEnd + Header() + kEnd)
          .seqs,
      ElementsAre(1, 2, 9, 10, 1, 2));
}

TEST(CaptureFileTest, WritesWhatItReadsAndKeepsAbsentApartFromZero) {
  const std::string line = R"({"seq":2,"atMs":807651,"sample":{"racers":[{"index":0,"health":0,)"
                           R"("position":{"x":1.1},"finished":false},{"index":1}]}})"
                           "\n";
  EXPECT_EQ(FormatRecord(Reading(Header() + line).records.at(1)), line);
}

TEST(CaptureFileTest, ALeadKeepsItsEmptyItems) {
  const std::string line = R"({"seq":2,"atMs":40,"lead":{"name":"results","items":["","/wA="]}})"
                           "\n";
  const v1::Record record = Reading(Header() + line).records.at(1);
  EXPECT_THAT(record.lead().items(), ElementsAre("", std::string("\xff\0", 2)));
  EXPECT_EQ(FormatRecord(record), line);
}

TEST(CaptureFileTest, ADamagedLineKeepsItsNumberAndBlocksNothing) {
  for (const auto& [line, cause] :
       std::vector<std::pair<std::string, std::string>>{{R"({"atMs":5,"raceE)", "not valid JSON"},
                                                        {R"({"atMs":"soon","raceEnd":{}})", "does not fit"},
                                                        {R"({"atMs":5,"raceStrat":{}})", "no kind of record"},
                                                        {R"({"seq":1,"raceEnd":{}})", "seq is not"},
                                                        {std::string(300'000, 'x'), "longer than"}}) {
    const Reading reading(Header() + line + "\n" + kEnd);
    EXPECT_THAT(reading.seqs, ElementsAre(1, 3));
    EXPECT_EQ(reading.damage().line, 2);
    EXPECT_THAT(reading.damage().cause, HasSubstr(cause));
  }
}

TEST(CaptureFileTest, ATornLastLineIsNoDamage) {
  const Reading reading(Header() + kEnd + R"({"atMs":9,"sam)" + std::string(50, '\0'));
  EXPECT_THAT(reading.seqs, ElementsAre(1, 2));
  EXPECT_EQ(reading.reader.damaged_lines(), 0);
  EXPECT_EQ(reading.reader.torn_line(), 3);
}

TEST(CaptureFileTest, RecordsBehindADamagedHeaderJoinNoOtherStream) {
  EXPECT_THAT(Reading(Header() + kEnd + Header().substr(0, 40) + "\n" + kEnd).seqs, ElementsAre(1, 2));
}

TEST(CaptureFileTest, ACaptureThatIsJoinedOnBehindAnUnendedLineIsAStreamOfItsOwn) {
  for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
    const Reading torn(Header() + kEnd + R"({"atMs":9,"sam)" + mark + Header("Bo") + kEnd);
    EXPECT_THAT(torn.seqs, ElementsAre(1, 2, 1, 2));
    EXPECT_EQ(torn.reader.torn_line(), 3);
    const Reading whole(Header() + R"({"raceEnd":{}})" + mark + Header("Bo") + kEnd);
    EXPECT_THAT(whole.seqs, ElementsAre(1, 2, 1, 2));
    EXPECT_EQ(whole.reader.damaged_lines(), 0);
  }
}

TEST(CaptureFileTest, ALineMayHave256KiB) {
  const auto padded = [](size_t bytes) { return std::string(bytes + 1 - strlen(kEnd), ' ') + kEnd; };
  EXPECT_THAT(Reading(Header() + padded(256 << 10) + kEnd).seqs, ElementsAre(1, 2, 3));
  for (const size_t bytes : {(256 << 10) + 1, 300'000}) {
    const Reading reading(Header() + padded(bytes) + kEnd);
    EXPECT_THAT(reading.seqs, ElementsAre(1, 3));
    EXPECT_THAT(reading.damage().cause, HasSubstr("longer than"));
  }
  const Reading crashed(Header() + R"({"atMs":9,"sam)" + std::string(300'000, '\0'));
  EXPECT_EQ(crashed.reader.damaged_lines(), 0);
  EXPECT_EQ(crashed.reader.torn_line(), 2);
}

TEST(CaptureFileTest, RefusesANewerFormatButNotANewField) {
  std::string newer = Header();
  newer.replace(newer.find(":1"), 2, ":2");
  EXPECT_THAT(Reading(newer + kEnd).damage().cause, HasSubstr("format 2"));
  EXPECT_THAT(Reading(Header() + R"({"raceEnd":{"why":"later"}})").seqs, ElementsAre(1, 2));
}

TEST(CaptureFileTest, KeepsAwkwardNames) {
  const auto read = [](const std::string& name) {
    return Reading(Header(name)).records.at(0).header().player();
  };
  EXPECT_EQ(read(R"(a\ud83cb \ud83c\udfc1 \udfc1 \\ud83c)"), R"(a�b 🏁 � \ud83c)");
  EXPECT_EQ(read(R"(a\u0000b)"), std::string("a\0b", 3));
  EXPECT_EQ(read("Zo\xEB"), "Zoë");
}

}  // namespace
}  // namespace blurlan::files
