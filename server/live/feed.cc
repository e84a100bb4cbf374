#include "server/live/feed.h"

#include <map>
#include <utility>

namespace blurlan::live {

void Feed::Update(const history::Ledger& ledger, std::vector<history::News> news) {
  std::vector<v1::LiveRace> races;
  std::map<std::string, std::vector<history::Vantage>> vantages;
  for (history::News& item : news) {
    vantages[item.race.match().id()] = std::move(item.vantages);
    races.push_back(std::move(item.race));
  }
  const std::set<int> changed = lobbies_.Update(ledger, std::move(races));
  for (const int lobby : changed) {
    const std::lock_guard lock(mutex_);
    if (const v1::LiveRace* passed = lobbies_.Find(lobby)) {
      v1::LiveRace race = *passed;
      const auto own = vantages.find(race.match().id());
      ticker_.Follow(lobby, own == vantages.end() ? nullptr : &own->second, race);
      log_.PutRace(lobby, std::move(race));
    } else {
      ticker_.Close(lobby);
      log_.CloseLobby(lobby);
    }
  }
  const bool new_standings = std::exchange(edition_, ledger.history()->edition) != ledger.history()->edition;
  if (new_standings) log_.ChangeStandings();
  if (!changed.empty() || new_standings) log_.WakeViewers();
  const std::lock_guard lock(mutex_);
  ticker_.ForgetSilentStreams(Ticker::Clock::now());
}

Feed::Heard Feed::Hear(const v1::UploadRequest& upload) {
  const std::lock_guard lock(mutex_);
  const Ticker::Part part = ticker_.Hear(upload, Ticker::Clock::now());
  return {part, ticker_.has_changes()};
}

size_t Feed::Publish() {
  {
    const std::lock_guard lock(mutex_);
    if (!ticker_.has_changes()) return 0;
    log_.ChangeRaces(ticker_.TakeChanges());
  }
  return log_.WakeViewers();
}

}  // namespace blurlan::live
