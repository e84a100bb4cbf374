#include "server/ingest/schedule.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace blurlan::ingest {
namespace {

// The PCs of a race start and end it at about the same time, and this lets them arrive together.
constexpr std::chrono::milliseconds kUrgentPause(200);
constexpr std::chrono::milliseconds kPause(300);
// Several times what a full race takes, which leaves the processor to the agents and viewers.
constexpr std::chrono::milliseconds kTurn(200);

}  // namespace

Schedule::Clock::time_point Schedule::Grew(const std::string& stream_id, bool urgent) {
  return DueAt(stream_id, waiting_[stream_id] |= urgent);
}

Schedule::Clock::time_point Schedule::NextDue() const {
  Clock::time_point next = Clock::time_point::max();
  for (const auto& [stream_id, urgent] : waiting_) next = std::min(next, DueAt(stream_id, urgent));
  return next;
}

std::set<std::string> Schedule::TakeDue(Clock::time_point now) {
  const auto due_at = [this](const auto& stream) { return DueAt(stream.first, stream.second); };
  // Urgent ones first, so that a server that is behind with its running races still gives results.
  const auto first = std::ranges::min_element(waiting_, {}, [&](const auto& stream) {
    const Clock::time_point due = due_at(stream);
    return std::tuple(due > now, !stream.second, due);
  });
  if (first == waiting_.end() || due_at(*first) > now) return {};
  const Race* race = RaceOf(first->first);
  if (race == nullptr) others_taken_at_ = now;
  std::set<std::string> taken;
  absl::erase_if(waiting_, [&](const auto& stream) {
    return RaceOf(stream.first) == race && taken.insert(stream.first).second;
  });
  return taken;
}

std::set<std::string> Schedule::TakeUrgent() {
  std::set<std::string> taken;
  absl::erase_if(waiting_, [&](const auto& stream) {
    return (stream.second || RaceOf(stream.first) == nullptr) && taken.insert(stream.first).second;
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

Schedule::Clock::time_point Schedule::DueAt(const std::string& stream_id, bool urgent) const {
  const Race* race = RaceOf(stream_id);
  if (race == nullptr) return others_taken_at_ + kUrgentPause;
  return race->derived_at + (urgent ? kUrgentPause : kPause + kTurn * (race->forming ? 1 : race_count_));
}

}  // namespace blurlan::ingest
