// Our printer against protobuf's own.
#include "server/json/print.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <random>

#include "blurlan/v1/capture.pb.h"
#include "blurlan/v1/desk.pb.h"
#include "blurlan/v1/live.pb.h"
#include "blurlan/v1/query.pb.h"

namespace blurlan::testing {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

std::string Ours(const pb::Message& message) {
  std::string text;
  EXPECT_TRUE(json::Print(message, text));
  return text;
}

std::string Theirs(const pb::Message& message) {
  std::string text;
  EXPECT_TRUE(pb::util::MessageToJsonString(message, &text).ok());
  return text;
}

void Fill(pb::Message& message, std::mt19937_64& random);

void SetOne(pb::Message& m, const Field* field, std::mt19937_64& random) {
  const std::string texts[] = {"", "Ada", "a b/c'd&", "<\"\\>", {"\0\n\x7f", 3}, "Zoë \xe2\x80\xa8 🏁"};
  const pb::Reflection& r = *m.GetReflection();
  const uint64_t bits = random() % 4 == 0 ? 0 : random();
  const auto set = [&](auto add, auto put, auto value) {
    field->is_repeated() ? (r.*add)(&m, field, value) : (r.*put)(&m, field, value);
  };
  using R = pb::Reflection;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32:
      return set(&R::AddInt32, &R::SetInt32, bits);
    case Field::CPPTYPE_UINT32:
      return set(&R::AddUInt32, &R::SetUInt32, bits);
    case Field::CPPTYPE_INT64:
      return set(&R::AddInt64, &R::SetInt64, bits);
    case Field::CPPTYPE_UINT64:
      return set(&R::AddUInt64, &R::SetUInt64, bits);
    case Field::CPPTYPE_FLOAT:
      return set(&R::AddFloat, &R::SetFloat, static_cast<int8_t>(bits) / 4.0F);
    case Field::CPPTYPE_DOUBLE:
      return set(&R::AddDouble, &R::SetDouble, static_cast<int8_t>(bits) * 12500.0);
    case Field::CPPTYPE_BOOL:
      return set(&R::AddBool, &R::SetBool, bits != 0);
    case Field::CPPTYPE_ENUM:
      return set(&R::AddEnumValue, &R::SetEnumValue, bits % 9);
    case Field::CPPTYPE_STRING:
      return field->is_repeated() ? r.AddString(&m, field, texts[bits % 6])
                                  : r.SetString(&m, field, texts[bits % 6]);
    case Field::CPPTYPE_MESSAGE:
      return Fill(field->is_repeated() ? *r.AddMessage(&m, field) : *r.MutableMessage(&m, field), random);
  }
}

void Fill(pb::Message& message, std::mt19937_64& random) {
  if (auto* time = dynamic_cast<pb::Timestamp*>(&message)) {
    const int nanos[] = {0, 5'000'000, 120'000, 7};
    time->set_seconds(static_cast<int64_t>(random() % 300'000'000'000) - 60'000'000'000);
    time->set_nanos(nanos[random() % 4]);
    return;
  }
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const Field* field = message.GetDescriptor()->field(index);
    // A message that holds its own type would otherwise grow without end.
    const int choices = field->message_type() == message.GetDescriptor() ? 2 : 3;
    for (uint64_t times = random() % choices; times > 0; --times) SetOne(message, field, random);
  }
}

template <typename... Messages>
void CompareAtRandom() {
  std::mt19937_64 random(1);
  const auto compare = [&](auto message) {
    Fill(message, random);
    EXPECT_EQ(Ours(message), Theirs(message));
  };
  for (int round = 0; round < 100 && !::testing::Test::HasFailure(); ++round) (compare(Messages()), ...);
}

TEST(JsonTest, PrintsRepliesAsProtobufDoes) {
  CompareAtRandom<v1::Match, v1::Leaderboard, v1::Player, v1::PayloadTable, v1::Tournament, v1::Card,
                  v1::LiveEvent, v1::Record>();
}

TEST(JsonTest, EveryDoubleReadsBack) {
  std::mt19937_64 random(1);
  v1::Leaderboard board;
  for (int i = 0; i < 5000; ++i) {
    if (const auto value = std::bit_cast<double>(random()); !std::isnan(value)) board.add_points(value);
    board.add_points(std::uniform_real_distribution(-50.0, 50.0)(random));
  }
  board.add_points(-std::numeric_limits<double>::infinity());
  v1::Leaderboard read;
  ASSERT_TRUE(pb::util::JsonStringToMessage(Ours(board), &read).ok());
  EXPECT_TRUE(read.SerializeAsString() == board.SerializeAsString());

  v1::Rating rating;
  rating.set_mu(std::numeric_limits<double>::quiet_NaN());
  EXPECT_EQ(Ours(rating), Theirs(rating));
}

TEST(JsonTest, LeavesOddTypesAndImpossibleTimesToProtobuf) {
  pb::Struct object;
  // Protobuf's headers lay out a map differently under TSan, so only the library may touch this one.
  ASSERT_TRUE(pb::util::JsonStringToMessage(R"({"code": 5})", &object).ok());
  EXPECT_EQ(Ours(object), R"({"code":5})");

  v1::Match match;
  match.mutable_started_at()->set_seconds(int64_t{1} << 60);
  std::string text;
  EXPECT_FALSE(json::Print(match, text));
}

}  // namespace
}  // namespace blurlan::testing
