#include "server/ingest/schedule.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace blurlan::ingest {
namespace {

// The PCs of a race start and end it at about the same time, and this lets them arrive together.
constexpr std::chrono::milliseconds kUrgentPause(200);
// Viewers see nothing of a race until its first hit has grouped its PCs.
constexpr std::chrono::milliseconds kFirstHitPause(20);
// Until then each PC is a match of its own, which is costly to store and tells nothing.
constexpr std::chrono::milliseconds kLonePause(2'000);
constexpr std::chrono::milliseconds kPause(300);
// Several times what a full race takes, which leaves the processor to the agents and viewers.
constexpr std::chrono::milliseconds kTurn(200);

}  // namespace

Schedule::Clock::time_point Schedule::Grew(const std::string& stream_id, const Growth& growth) {
  Growth& all = waiting_.try_emplace(stream_id, growth).first->second;
  all.urgent |= growth.urgent;
  all.hit |= growth.hit;
  return DueAt(stream_id, all);
}

Schedule::Clock::time_point Schedule::NextDue() const {
  Clock::time_point next = Clock::time_point::max();
  for (const auto& [stream_id, growth] : waiting_) next = std::min(next, DueAt(stream_id, growth));
  return next;
}

std::set<std::string> Schedule::TakeDue(Clock::time_point now) {
  const auto due_at = [this](const auto& stream) { return DueAt(stream.first, stream.second); };
  // Running races last, so that a server that is behind with them still shows new ones and gives results.
  const auto first = std::ranges::min_element(waiting_, {}, [&](const auto& stream) {
    const Clock::time_point due = due_at(stream);
    return std::tuple(due > now, !stream.second.urgent && RaceOf(stream.first) != nullptr, due);
  });
  if (first == waiting_.end() || due_at(*first) > now) return {};
  const Race* race = RaceOf(first->first);
  std::set<std::string> taken;
  absl::erase_if(waiting_, [&](const auto& stream) {
    return RaceOf(stream.first) == race && (race != nullptr || due_at(stream) <= now) &&
           taken.insert(stream.first).second;
  });
  if (race == nullptr) others_taken_at_ = now;
  return taken;
}

std::set<std::string> Schedule::TakeUrgent() {
  std::set<std::string> taken;
  absl::erase_if(waiting_, [&](const auto& stream) {
    return (stream.second.urgent || RaceOf(stream.first) == nullptr) && taken.insert(stream.first).second;
  });
  return taken;
}

void Schedule::Derived(const std::set<std::string>& stream_ids,
                       const std::vector<std::vector<std::string>>& races, Clock::time_point began) {
  std::vector<std::shared_ptr<const Race>> now_running;
  for (const std::vector<std::string>& streams : races) {
    const Race* before = RaceOf(streams.front());
    now_running.push_back(std::make_shared<Race>(
        Race{began, before == nullptr || before->size < streams.size(), streams.size()}));
  }
  for (const std::string& stream_id : stream_ids) races_.erase(stream_id);
  for (size_t race = 0; race < races.size(); ++race) {
    for (const std::string& stream_id : races[race]) races_[stream_id] = now_running[race];
  }
  absl::flat_hash_set<const Race*> distinct;
  for (const auto& [stream_id, race] : races_) distinct.insert(race.get());
  race_count_ = static_cast<int>(distinct.size());
}

const Schedule::Race* Schedule::RaceOf(const std::string& stream_id) const {
  const auto race = races_.find(stream_id);
  return race == races_.end() ? nullptr : race->second.get();
}

Schedule::Clock::time_point Schedule::DueAt(const std::string& stream_id, const Growth& growth) const {
  const Race* race = RaceOf(stream_id);
  if (race == nullptr) {
    // Those that gather behind a busy stream's hits are due all the same.
    if (growth.urgent) return std::min(others_taken_at_, growth.at) + kUrgentPause;
    return growth.hit ? others_taken_at_ + kFirstHitPause : growth.at + kLonePause;
  }
  return race->derived_at +
         (growth.urgent ? kUrgentPause : kPause + kTurn * (race->forming ? 1 : race_count_));
}

}  // namespace blurlan::ingest
