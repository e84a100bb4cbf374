// From a stream's records to what Mumble reads.
#include "agent/voice/voice.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/agent/voice/linux_mumble.h"

namespace blurlan::voice {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using testing::Heard;
using ::testing::Pointwise;
using testing::Vector;

auto Near(const Vector& expected) { return Pointwise(FloatNear(0.01F), expected); }

class VoiceTest : public ::testing::Test {
 protected:
  VoiceTest() {
    v1::Record start;
    start.mutable_race_start()->add_local_racers(1);
    sight_.Add(start);
  }

  // The next sample, 200 ms on. The other car stays far away.
  void Drive(const Vector& to) {
    v1::Record record;
    record.set_at_ms(now_ms_ += 200);
    record.mutable_sample()->add_racers()->mutable_position()->set_x(-999);
    v1::RacerState& own = *record.mutable_sample()->add_racers();
    own.set_index(1);
    own.mutable_position()->set_x(to[0]);
    own.mutable_position()->set_y(to[1]);
    own.mutable_position()->set_z(to[2]);
    sight_.Add(record);
    Follow(0);
  }

  void Follow(int64_t after_ms) { voice_.Follow({stream_, sight_, now_ms_ + after_ms, lobby_}, mirrored_); }
  Heard HeardAfter(int64_t after_ms) {
    Follow(after_ms);
    return mumble_->Listen().value();
  }

  std::optional<testing::LinuxMumble> mumble_{testing::OwnLinkName()};
  std::vector<std::string> said_;
  Voice voice_{testing::OwnLinkName(), "ab12", [this](const std::string& line) { said_.push_back(line); }};
  drain::Sight sight_;
  int64_t now_ms_ = 0;
  const std::string stream_ = "s1";
  std::string lobby_;
  bool mirrored_ = false;
};

TEST_F(VoiceTest, TheOwnCarGlidesBetweenSamplesAndFacesItsWay) {
  for (const float step : {0.0F, 1.0F, 2.0F}) Drive({100 + 6 * step, 5 + step, -8 * step});
  const Heard first = HeardAfter(Course::kLagMs - 150);
  const Heard second = HeardAfter(Course::kLagMs - 100);
  EXPECT_THAT(first.avatar, ElementsAre(Near({107.5, 6.25, -10}), Near({0.6, 0, -0.8}), Near({0, 1, 0})));
  EXPECT_THAT(second.avatar[0], Near({109, 6.5, -12}));
  EXPECT_EQ(second.camera, second.avatar);
  EXPECT_NE(first.tick, second.tick);
  EXPECT_EQ(second.name, L"Blur");
  EXPECT_EQ(second.identity, L"s1");
}

TEST_F(VoiceTest, ACarThatRocksOrIsPutBackKeepsItsHeading) {
  for (const float x : {30.0F, 20.0F, 10.0F, 0.0F, 0.0F, 0.1F, 0.0F, 0.1F}) Drive({x, 0, 1});
  EXPECT_THAT(HeardAfter(199).avatar[1], Near({-1, 0, 0}));
  for (int sample = 0; sample < 4; ++sample) {
    Drive({0.1, 0, 501});
    for (int after_ms = 20; after_ms < 200; after_ms += 20) {
      const Heard heard = HeardAfter(after_ms);
      EXPECT_THAT(heard.avatar[0],
                  ::testing::AnyOf(Near({0.1, 0, 501}), Pointwise(FloatNear(0.2F), {0, 0, 1})));
      EXPECT_THAT(heard.avatar[1], Near({-1, 0, 0}));
    }
  }
  EXPECT_THAT(HeardAfter(199).avatar[0], Near({0.1, 0, 501}));
}

TEST_F(VoiceTest, MirroringSwapsTheEarsAndLeavesThePlace) {
  for (const float z : {0.0F, 10.0F, 20.0F}) Drive({7, 0, z});
  // The X of top x front, as Mumble's mixer has it.
  const auto right_x = [](const Heard& heard) {
    const auto& [position, front, top] = heard.camera;
    return top[1] * front[2] - top[2] * front[1];
  };
  EXPECT_EQ(right_x(HeardAfter(100)), 1);
  mirrored_ = true;
  EXPECT_EQ(right_x(HeardAfter(120)), -1);
  EXPECT_EQ(HeardAfter(140).avatar[0][0], 7);
}

TEST_F(VoiceTest, TheContextIsPrivateUntilTheLobbyIsKnown) {
  Drive({1, 2, 3});
  EXPECT_EQ(HeardAfter(20).context, "blurlan ab12 stream s1");
  lobby_ = "2";
  EXPECT_EQ(HeardAfter(40).context, "blurlan ab12 lobby 2");
  lobby_ = std::string(999, 'x');
  EXPECT_EQ(HeardAfter(60).context.size(), 255);
}

TEST_F(VoiceTest, ItGoesQuietWithoutSamplesAndAfterTheRace) {
  Drive({1, 2, 3});
  const uint32_t tick = HeardAfter(20).tick;
  EXPECT_EQ(HeardAfter(20).tick, tick) << "A frozen game must run into Mumble's timeout.";
  Follow(Course::kStaleMs + 1);
  EXPECT_FALSE(mumble_->Listen());
  Drive({1, 2, 3});
  EXPECT_TRUE(mumble_->Listen());
  v1::Record end;
  end.mutable_race_end();
  sight_.Add(end);
  Follow(20);
  EXPECT_FALSE(mumble_->Listen());
}

TEST_F(VoiceTest, AnotherGamesLinkOutlastsOurs) {
  Drive({1, 2, 3});
  static_cast<uint32_t*>(mumble_->memory())[1] = 5'000;
  voice_.Rest();
  EXPECT_TRUE(mumble_->Listen());
}

TEST_F(VoiceTest, MumbleMayStartLateRestartAndWipeItsMemory) {
  const auto drive_on = [this] {
    for (int sample = 0; sample < 11; ++sample) Drive({1, 2, 3});
  };
  mumble_.emplace(testing::OwnLinkName(), 0);  // It has not set the size yet.
  drive_on();
  for (int start = 0; start < 2; ++start) {
    mumble_.emplace(testing::OwnLinkName());
    drive_on();
    EXPECT_TRUE(mumble_->Listen());
  }
  std::memset(mumble_->memory(), 0, testing::kLinkedMemBytes);
  EXPECT_EQ(HeardAfter(20).name, L"Blur");
  EXPECT_THAT(said_, ElementsAre(HasSubstr("not found"), HasSubstr("Mumble gets")));
}

}  // namespace
}  // namespace blurlan::voice
