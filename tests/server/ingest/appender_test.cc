// The Appender's statement against the rules in intake.cc, on a real PostgreSQL.
#include "server/store/appender.h"

#include <gtest/gtest.h>

#include <random>

#include "server/store/captures.h"
#include "tests/support/server.h"

namespace blurlan::store {
namespace {

v1::UploadRequest Upload(const std::string& stream_id, const std::vector<uint64_t>& seqs) {
  v1::UploadRequest request;
  request.mutable_header()->set_stream_id(stream_id);
  request.mutable_header()->set_claim("claim");
  for (const uint64_t seq : seqs) {
    request.add_records()->set_seq(seq);
    request.mutable_records()->rbegin()->mutable_race_end();
  }
  return request;
}

class AppenderTest : public ::testing::Test {
 protected:
  AgentId Enrol(const std::string& machine) {
    EXPECT_EQ(EnrolAgent(database_, machine, machine, ""), absl::OkStatus());
    return FindAgent(database_, machine).value().id;
  }

  std::string Stored(const std::string& stream_id) {
    return host_.Psql(
        "SELECT stored_ranges, revision, hole_filled_revision, "
        "  array(SELECT (first_seq, last_seq, md5(records)) FROM capture_batches WHERE stream = number "
        "        ORDER BY first_seq), "
        "  array(SELECT seq FROM capture_conflicts WHERE stream = number GROUP BY seq ORDER BY seq), "
        "  array(SELECT after_seq FROM stream_silences WHERE stream = number ORDER BY 1) "
        "FROM streams WHERE id = '" +
        stream_id + "'");
  }

  const testing::Server host_;
  Database database_{"postgresql://blurlan@/postgres?host=" + (host_.data() / "postgres").string()};
  Appender appender_{database_.url(), [] {}};
};

TEST_F(AppenderTest, AnswersAndStoresAsTheSlowWayDoes) {
  const AgentId owner = Enrol("owner");
  const AgentId other = Enrol("other");
  std::mt19937 random(1);
  const auto rarely = [&] { return random() % 12 == 0; };
  uint64_t last_seq = 1;
  int appended = 0;
  constexpr int kUploads = 300;
  for (int turn = 0; turn < kUploads; ++turn) {
    std::vector<uint64_t> seqs;
    uint64_t seq = rarely() ? 1 + random() % last_seq : last_seq;
    for (auto count = random() % 4; count > 0; --count) seqs.push_back(seq += rarely() ? 2 : 1);
    v1::UploadRequest request = Upload("slow", seqs);
    request.set_at_rest(rarely());
    if (turn > 0 && rarely()) request.mutable_header()->set_player("Another");
    if (turn > 0 && rarely()) request.mutable_header()->mutable_started_at()->set_seconds(1);
    if (turn > 0 && rarely()) request.mutable_header()->clear_claim();
    const AgentId agent = turn > 0 && rarely() ? other : owner;
    const v1::UploadReply wanted = StoreUpload(database_, agent, request).value();
    if (!wanted.stored().empty()) last_seq = wanted.stored().rbegin()->last();

    request.mutable_header()->set_stream_id("quick");
    if (const std::optional<v1::UploadReply> reply = appender_.Append(agent, request)) {
      ++appended;
      ASSERT_EQ(reply->DebugString(), wanted.DebugString()) << request.DebugString();
    } else {
      ASSERT_EQ(StoreUpload(database_, agent, request).value().refusal(), wanted.refusal());
    }
  }
  EXPECT_GT(appended, kUploads / 3);
  EXPECT_TRUE(Stored("slow").starts_with("{1,"));
  EXPECT_EQ(Stored("quick"), Stored("slow"));
}

TEST_F(AppenderTest, OfManyThatGoOnFromOneRecordOneIsTakenForEachStream) {
  const AgentId agent = Enrol("pc");
  constexpr int kStreams = 4;
  std::vector<std::future<bool>> tries;
  for (int n = 0; n < kStreams; ++n)
    ASSERT_TRUE(StoreUpload(database_, agent, Upload(std::to_string(n), {})).ok());
  tries.reserve(size_t{kStreams} * 8);
  for (int n = 0; n < kStreams * 8; ++n) {
    tries.push_back(std::async(std::launch::async, [&, n] {
      return appender_.Append(agent, Upload(std::to_string(n % kStreams), {2, 3})).has_value();
    }));
  }
  EXPECT_EQ(std::ranges::count_if(tries, &std::future<bool>::get), kStreams);
  EXPECT_EQ(host_.Psql("SELECT count(*), count(DISTINCT stream) FROM capture_batches"), "4|4\n");
}

TEST_F(AppenderTest, NeitherWaitsForAHeldStreamNorServesABlockedPc) {
  const AgentId agent = Enrol("pc");
  ASSERT_TRUE(StoreUpload(database_, agent, Upload("held", {})).ok());
  ASSERT_EQ(database_.Transact([&](Sql& sql) {
    const absl::Status held = sql.Run("SELECT 1 FROM streams FOR NO KEY UPDATE");
    EXPECT_FALSE(appender_.Append(agent, Upload("held", {2})));
    return held;
  }),
            absl::OkStatus());
  EXPECT_TRUE(appender_.Append(agent, Upload("held", {2})));
  ASSERT_EQ(SetBlocked(database_, "pc", true), absl::OkStatus());
  EXPECT_FALSE(appender_.Append(agent, Upload("held", {3})));
  EXPECT_FALSE(appender_.Append(agent, Upload("held", {})));
}

}  // namespace
}  // namespace blurlan::store
