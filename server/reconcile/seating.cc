#include "server/reconcile/seating.h"

#include <algorithm>
#include <map>
#include <utility>

#include "server/reconcile/assignment.h"
#include "server/reconcile/bindings.h"
#include "server/reconcile/evidence.h"

namespace blurlan::reconcile {
namespace {

// Just under what one shared hit is worth.
constexpr double kClearMargin = 3.5;
// Six shared hits. So a witness cannot become another car by claiming all of that car's hits.
constexpr double kBestHitsCost = -24;
constexpr double kOwnCarCost = 4;
// A few witnesses settle nearly every seat, which spares comparing each view with all the others.
constexpr size_t kFewWitnesses = 3;

class Seater {
 public:
  explicit Seater(const Group& group) : group_(group), racers_(group.racer_count()) {
    seating_.racer_of_seat.assign(group.size(), std::vector<int>(racers_, kOpen));
    seating_.seat_of_racer = seating_.racer_of_seat;
  }

  Seating Run(const std::vector<Directions::SeatBinding>& rulings) && {
    for (int member = 0; member < group_.size(); ++member) {
      if (!group_.members[member].excluded) SeatOwnCars(member);
    }
    SeatTheRest();
    // A binding between two open seats waits for what the others settle.
    std::vector<Binding> waiting = FindBindings(group_, rulings);
    while (std::erase_if(waiting, [&](const Binding& binding) { return Bind(binding, seating_); }) > 0) {
      founded_ = CloseRanks(seating_);
      SeatTheRest();
    }
    return std::move(seating_);
  }

 private:
  void Seat(int member, int seat, int racer) {
    seating_.Seat(member, seat, racer);
    founded_ = std::max(founded_, racer + 1);
  }

  void SeatTheRest() {
    for (const bool excluded : {false, true}) {
      for (const size_t witnesses : {kFewWitnesses, group_.members.size()}) {
        for (bool progress = true; progress;) {
          progress = false;
          for (int member = 0; member < group_.size(); ++member) {
            if (group_.members[member].excluded == excluded) progress |= SeatOthers(member, witnesses);
          }
        }
      }
    }
  }

  // The cost of two members' seats being one car, apart for hits and for the rest.
  std::pair<double, double> PairCosts(int member, int seat, int other, int other_seat) {
    if (other < member) {
      std::swap(member, other);
      std::swap(seat, other_seat);
    }
    auto entry = evidence_.find({member, other});
    if (entry == evidence_.end()) {
      const Member& a = group_.members[member];
      const Member& b = group_.members[other];
      entry =
          evidence_.emplace(std::pair(member, other), Compare(*a.view, *b.view, b.offset_ms - a.offset_ms))
              .first;
      entry->second.moments = std::vector<Evidence::SharedMoment>();  // Only links need them.
    }
    const Evidence& evidence = entry->second;
    const double positions = group_.positions_follow_racers ? evidence.position_costs[seat][other_seat] : 0;
    return {std::max(evidence.hit_costs[seat][other_seat], kBestHitsCost),
            evidence.health_costs[seat][other_seat] + positions};
  }

  // Two views from one PC follow one car, unless the PC ran two instances of the game.
  bool SameDriver(int member, int other, size_t own) {
    const Member& a = group_.members[member];
    const Member& b = group_.members[other];
    if (own >= b.view->own_seats.size()) return false;
    if (a.view->key.stream_id == b.view->key.stream_id) return true;
    if (a.machine != b.machine || a.view->player != b.view->player) return false;
    if (a.span().Overlap(b.span()).length_ms() <= kSameMomentMs) return true;
    const auto [hits, tracks] = PairCosts(member, a.view->own_seats[own], other, b.view->own_seats[own]);
    // Positions alone say -11, while one blast that took equal health from both says -7.
    return hits + tracks < -8;
  }

  void SeatOwnCars(int member) {
    const std::vector<int>& own_seats = group_.members[member].view->own_seats;
    for (size_t own = 0; own < own_seats.size(); ++own) {
      int racer = founded_;
      for (int other = 0; other < member && racer == founded_; ++other) {
        if (!SameDriver(member, other, own)) continue;
        const int theirs = seating_.racer_of_seat[other][group_.members[other].view->own_seats[own]];
        if (theirs != kOpen && seating_.seat_of_racer[member][theirs] == kOpen) racer = theirs;
      }
      if (racer < racers_) Seat(member, own_seats[own], racer);
    }
  }

  // Witnesses may each have seen other hits, so those add up. They all saw the same health and positions.
  double Cost(int member, int seat, int racer, size_t most_witnesses) {
    double hits = 0;
    double tracks = 0;
    size_t witnesses = 0;
    for (int other = 0; other < group_.size() && witnesses < most_witnesses; ++other) {
      const int other_seat = seating_.seat_of_racer[other][racer];
      if (other_seat == kOpen || (group_.members[other].excluded && !group_.members[member].excluded))
        continue;
      const auto [hit_cost, track_cost] = PairCosts(member, seat, other, other_seat);
      hits += hit_cost;
      tracks += track_cost;
      ++witnesses;
    }
    return witnesses == 0 ? 0 : hits + tracks / static_cast<double>(witnesses);
  }

  // An excluded member founds no racer with its own car, which is still unlikely to be another PC's.
  double OwnCarCost(int member, int seat, int racer) {
    const Member& ours = group_.members[member];
    const auto own = std::ranges::find(ours.view->own_seats, seat);
    if (!ours.excluded || own == ours.view->own_seats.end()) return 0;
    for (int other = 0; other < group_.size(); ++other) {
      if (!seating_.Owns(group_, other, racer)) continue;
      return SameDriver(member, other, own - ours.view->own_seats.begin()) ? -kOwnCarCost : kOwnCarCost;
    }
    return 0;
  }

  bool SeatOthers(int member, size_t most_witnesses) {
    std::vector<int> seats;
    std::vector<int> racers;
    for (int i = 0; i < racers_; ++i) {
      if (seating_.racer_of_seat[member][i] == kOpen) seats.push_back(i);
      if (seating_.seat_of_racer[member][i] == kOpen) racers.push_back(i);
    }
    const int size = static_cast<int>(seats.size());
    SeatTable<double> costs{};
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        costs[row][column] = Cost(member, seats[row], racers[column], most_witnesses) +
                             OwnCarCost(member, seats[row], racers[column]);
      }
    }
    const Assignment best = Assign(costs, size);
    const SeatTable<double> regrets = Regrets(costs, best);

    // Racers that nobody has founded are all alike, so a seat need only be none of the founded ones.
    const int founded = founded_;
    bool progress = false;
    for (int row = 0; row < size; ++row) {
      const int racer = std::min(racers[best.column_of_row[row]], founded);
      bool clear = true;
      for (int column = 0; column < size; ++column) {
        clear &= std::min(racers[column], founded) == racer || regrets[row][column] > kClearMargin;
      }
      if (clear) Seat(member, seats[row], racer < founded ? racer : founded_);
      progress |= clear;
    }
    return progress;
  }

  const Group& group_;
  const int racers_;
  int founded_ = 0;
  Seating seating_;
  std::map<std::pair<int, int>, Evidence> evidence_;
};

}  // namespace

void Seating::Seat(int member, int seat, int racer) {
  if (const int left = racer_of_seat[member][seat]; left != kOpen) seat_of_racer[member][left] = kOpen;
  if (const int ousted = seat_of_racer[member][racer]; ousted != kOpen) racer_of_seat[member][ousted] = kOpen;
  racer_of_seat[member][seat] = racer;
  seat_of_racer[member][racer] = seat;
}

bool Seating::Driven(const Group& group, int racer) const {
  for (int member = 0; member < group.size(); ++member) {
    if (Owns(group, member, racer)) return true;
  }
  return false;
}

Seating SeatRacers(const Group& group, const std::vector<Directions::SeatBinding>& bindings) {
  return Seater(group).Run(bindings);
}

}  // namespace blurlan::reconcile
