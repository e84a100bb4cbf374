#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blurlan/v1/capture.pb.h"
#include "server/reconcile/landmarks.h"
#include "server/reconcile/late_health.h"
#include "server/reconcile/lead_reader.h"
#include "server/reconcile/view.h"

namespace blurlan::reconcile {

// Whether the record is a race start that can open a view.
bool OpensView(const v1::Record& record);

// Folds a race's records into a view, at a cost for each that does not grow with the race.
// What makes no sense is counted in View::bad_records and left out.
class ViewBuilder {
 public:
  // `start` must satisfy OpensView. The header's player applies unless the start names one.
  ViewBuilder(const std::string& stream_id, const std::string& header_player, const v1::Record& start);

  // Whether the record is a race start that only renumbers the cars of this race.
  bool ContinuedBy(const v1::Record& record) const;
  // Takes every later record of the stream, in order of seq, up to a race start that opens another view.
  void Add(const v1::Record& record);

  std::shared_ptr<const View> view() const { return view_; }

 private:
  // The two newest readings of a seat's health, from samples and hits.
  struct RecentHealth {
    std::optional<HealthReading> newest;
    std::optional<HealthReading> previous;
    bool newest_from_sample = false;
  };

  // How things stood before an event that came after a pause.
  struct BeforeEvent {
    int64_t until_ms = 0;
    size_t sightings = 0;
    std::vector<RecentHealth> recent_health;
  };

  // Cars have been removed, and no sample has shown which yet.
  struct Removal {
    v1::RaceStart start;
    std::vector<int> seats_before;
    std::vector<v1::Record> held;
  };

  bool Underway() const;
  int Cars() const;
  void Renumber(const v1::Record& start);
  void FinishRemoval(const v1::Record& record);
  void AddInOrder(const v1::Record& record);
  void Apply(const v1::Record& record);
  bool FollowsAPause(const v1::Record& record) const;
  void TakeBackEvent();
  void SetAside(const v1::Record& record);
  void NoteGap(const Gap& gap);
  void NoteLoss(uint64_t records, const v1::Record& next);
  bool ShowsAnotherRace(const v1::Sample& sample) const;
  bool AdmitSerial(uint32_t serial, int64_t at_ms);
  bool AddSample(const v1::Record& record, int64_t at_ms);
  bool AddRacer(const v1::RacerState& racer, int seat, int64_t at_ms);
  bool AddHit(const v1::Record& record, int64_t at_ms);

  std::shared_ptr<View> view_;
  LandmarkFinder landmarks_;
  LateHealthFinder late_health_;
  LeadReader leads_;
  bool ended_ = false;
  int driving_samples_ = 0;
  int64_t thawed_ms_ = 0;
  std::optional<Removal> removal_;
  std::vector<RecentHealth> recent_health_;
  uint64_t last_seq_;
  // A record far in the future waits for the next one to bear it out. Believing a wrong one would make all
  // that follow seem to run backwards.
  std::optional<v1::Record> leap_;
  // A hit after a shorter pause must show at once, so it is taken back if the next record belies its time.
  std::optional<BeforeEvent> before_event_;
  bool lost_since_sample_ = false;
  // The times and serials of the latest hits, and how many each serial has among them.
  std::deque<std::pair<int64_t, uint32_t>> recent_serials_;
  std::map<uint32_t, int> uses_of_serial_;
};

}  // namespace blurlan::reconcile
