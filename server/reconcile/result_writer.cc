#include "server/reconcile/result_writer.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "server/reconcile/arena.h"
#include "server/reconcile/course.h"
#include "server/reconcile/places.h"
#include "server/reconcile/replay.h"
#include "server/reconcile/route_shape.h"
#include "server/track/estimate.h"

namespace blurlan::reconcile {
namespace {

// When the last car was home for certain, wherever the line really is.
std::optional<int64_t> OverAt(const track::Estimate& estimate) {
  constexpr int64_t kMarginMs = 1'000;
  std::optional<int64_t> last_ms;
  for (const track::CarEstimate& car : estimate.cars) {
    if (car.cut_short || car.open) return std::nullopt;
    last_ms = std::max(last_ms, car.finished_at_ms);
  }
  return estimate.finish_shown && last_ms ? std::optional(*last_ms + kMarginMs) : std::nullopt;
}

class ResultWriter {
 public:
  ResultWriter(const Group& group, const Seating& seating, const std::vector<uint32_t>& ids,
               const std::vector<bool>& doubted, v1::Match& match)
      : group_(group),
        seating_(seating),
        ids_(ids),
        match_(match),
        course_(FindCourse(group, seating, match.arena(), doubted)),
        result_(FindResult(group, seating, motion_.race.running ? std::nullopt : OverAt(estimate_))) {}

  Outcome Run() && {
    const bool game_says = result_.placed() > 0 || !result_.open_racers.empty();
    v1::PlaceSource source = v1::PLACE_SOURCE_GAME;
    if (match_.arena()) {
      source = v1::PLACE_SOURCE_ARENA;
      PlaceByTotals();
    } else if (game_says && !result_.finish_certain && Abandoned()) {
      ClearPlaces(v1::MATCH_STATE_ABANDONED);
    } else if (!game_says && !result_.judged) {
      source = v1::PLACE_SOURCE_ESTIMATED;
      PlaceByEstimate();
    } else {
      OpenWhatOnlyALoneJudgeSays();
      outcome_.ballots = result_.ballots;
    }
    if (source == v1::PLACE_SOURCE_ESTIMATED) {
      outcome_.stray = course_.stray;
      outcome_.contested = course_.contested;
    }
    match_.set_state(result_.state);
    if (result_.placed() > 0) match_.set_place_source(source);
    for (int racer = 0; racer < racers(); ++racer) {
      if (result_.places[racer]) Racer(racer).set_place(*result_.places[racer]);
      outcome_.finished_ms.push_back(FinishedAt(racer));
      WriteLaps(racer);
      WriteHealth(racer);
    }
    for (const int racer : result_.open_racers) {
      Ask(v1::OpenQuestion::KIND_PLACE, racer, match_.duration_ms());
      Racer(racer).set_place_open(true);
    }
    match_.set_solo(Humans() <= 1);
    WriteRunningOrder();
    if (estimate_.shape) *match_.mutable_route_shape() = ToProto(*estimate_.shape);
    WriteReplay(motion_, estimate_, ids_, match_);
    return std::move(outcome_);
  }

 private:
  int racers() const { return group_.racer_count(); }
  v1::Racer& Racer(int racer) { return *match_.mutable_racers(ids_[racer] - 1); }

  // A second player in split screen has no name, but is no AI.
  int Humans() const {
    int humans = 0;
    for (int racer = 0; racer < racers(); ++racer) {
      humans += seating_.Driven(group_, racer) || !match_.racers(ids_[racer] - 1).player_id().empty();
    }
    return humans;
  }

  v1::OpenQuestion& Ask(v1::OpenQuestion::Kind kind, int racer, int64_t at_ms) {
    v1::OpenQuestion& question = *match_.add_open_questions();
    question.set_kind(kind);
    question.set_racer(ids_[racer]);
    question.set_at_ms(at_ms);
    return question;
  }

  void OpenWhatOnlyALoneJudgeSays() {
    outcome_.lone_claim = CheckLoneJudge(group_, seating_, result_, estimate_);
    if (!outcome_.lone_claim || !outcome_.lone_claim->contradicted) return;
    for (const int racer : outcome_.lone_claim->racers) {
      result_.places[racer].reset();
      if (std::ranges::count(result_.open_racers, racer) == 0) result_.open_racers.push_back(racer);
    }
    if (result_.placed() == 0)
      result_.state = StillRunning(group_) ? v1::MATCH_STATE_RUNNING : v1::MATCH_STATE_UNPLACED;
  }

  // The middle one of the times that the views give, or else the estimate's.
  std::optional<int64_t> FinishedAt(int racer) const {
    std::vector<int64_t> times_ms;
    for (const Ballot& ballot : result_.ballots) {
      if (ballot.racer != racer) continue;
      const Member& member = group_.members[ballot.member];
      const Track& track = member.view->tracks[seating_.seat_of_racer[ballot.member][racer]];
      if (track.finished_ms) times_ms.push_back(*track.finished_ms + member.offset_ms);
    }
    std::ranges::sort(times_ms);
    return times_ms.empty() ? estimate_.cars[racer].finished_at_ms : times_ms[(times_ms.size() - 1) / 2];
  }

  std::vector<uint32_t> ArenaRanks(bool without_quitters) {
    std::vector<v1::Totals> totals(racers());
    for (int racer = 0; racer < racers(); ++racer) {
      if (!without_quitters || !Quit(group_, seating_, racer)) totals[racer] = Racer(racer).totals();
    }
    return RankArena(totals);
  }

  // Views that were all cut off show that nobody had finished yet, and no more.
  bool Abandoned() const {
    return estimate_.abandoned && std::ranges::any_of(group_.members, &Member::ended);
  }

  void ClearPlaces(v1::MatchState state) {
    result_ = {.state = state, .places = std::vector<std::optional<uint32_t>>(racers())};
  }

  void PlaceByTotals() {
    ClearPlaces(result_.state == v1::MATCH_STATE_STARTING ? result_.state : v1::MATCH_STATE_RUNNING);
    if (motion_.race.running) return;
    const std::vector<uint32_t> ranks = ArenaRanks(true);
    const bool anyone_scored = std::ranges::max(ranks) > 1;
    for (int racer = 0; racer < racers() && anyone_scored; ++racer) {
      if (!Quit(group_, seating_, racer)) result_.places[racer] = ranks[racer];
    }
    result_.state = anyone_scored ? v1::MATCH_STATE_FINISHED : v1::MATCH_STATE_UNPLACED;
  }

  void PlaceByEstimate() {
    for (int racer = 0; racer < racers(); ++racer) result_.places[racer] = estimate_.cars[racer].place;
    for (int racer = 0; racer < racers(); ++racer) {
      const track::CarEstimate& car = estimate_.cars[racer];
      // The game may well have placed a player who was still racing when the last view ended.
      const bool cut_short = car.cut_short && result_.placed() > 0 && !Racer(racer).player_id().empty();
      if (car.open || cut_short) result_.open_racers.push_back(racer);
    }
    for (const track::PhotoFinish& photo : estimate_.photo_finishes) {
      v1::OpenQuestion& question = Ask(v1::OpenQuestion::KIND_PHOTO_FINISH, photo.ahead,
                                       estimate_.cars[photo.ahead].finished_at_ms.value_or(0));
      question.set_rival(ids_[photo.behind]);
      question.set_gap_ms(photo.gap_ms);
      Racer(photo.ahead).set_photo_finish(true);
      Racer(photo.behind).set_photo_finish(true);
    }
    // The lobby's laps may be wrong, so a race that runs is over only once the cars have slowed down.
    if (motion_.race.running ? estimate_.finish_shown && result_.placed() == racers()
                             : result_.placed() > 0) {
      result_.state = v1::MATCH_STATE_FINISHED;
    } else if (Abandoned()) {
      result_.state = v1::MATCH_STATE_ABANDONED;
    }
  }

  void WriteLaps(int racer) {
    const track::CarEstimate& car = estimate_.cars[racer];
    v1::Racer& out = Racer(racer);
    if (car.laps_done) out.set_laps_done(*car.laps_done);
    for (const int64_t lap_ms : car.lap_times_ms) {
      out.add_lap_times_ms(lap_ms);
      if (lap_ms > 0 && (!out.has_best_lap_ms() || lap_ms < out.best_lap_ms())) out.set_best_lap_ms(lap_ms);
    }
    if (car.finish_time_ms && out.has_place()) out.set_finish_time_ms(*car.finish_time_ms);
  }

  void WriteHealth(int racer) {
    v1::Racer& out = Racer(racer);
    std::optional<int64_t> newest_ms;
    for (int index = 0; index < group_.size(); ++index) {
      const int seat = seating_.seat_of_racer[index][racer];
      if (seat == kOpen) continue;
      for (const Level& level : group_.members[index].view->tracks[seat].levels) {
        if (level.health > out.full_health()) out.set_full_health(level.health);
        const int64_t seen_ms = level.seen.until_ms + group_.members[index].offset_ms;
        if (newest_ms >= seen_ms) continue;
        newest_ms = seen_ms;
        out.set_health(level.health);
      }
    }
  }

  // The game's own order, from the view that saw furthest among those that show it for every racer.
  std::vector<uint32_t> GameOrder() const {
    std::vector<uint32_t> order;
    int64_t newest_ms = static_cast<int64_t>(match_.duration_ms()) - 2'000;
    for (int index = 0; index < group_.size(); ++index) {
      const Member& member = group_.members[index];
      if (member.span().until_ms <= newest_ms) continue;
      std::vector<uint32_t> places;
      for (const int seat : seating_.seat_of_racer[index]) {
        if (const auto place = seat == kOpen ? std::nullopt : member.view->tracks[seat].place)
          places.push_back(*place);
      }
      if (std::ssize(places) < racers()) continue;
      order = std::move(places);
      newest_ms = member.span().until_ms;
    }
    return order;
  }

  // Racers with a place hold it. The others fill what is left, in the best order that is known.
  void WriteRunningOrder() {
    std::vector<uint32_t> ranks = GameOrder();
    if (ranks.empty() && match_.arena()) ranks = ArenaRanks(false);
    for (int racer = std::ssize(ranks); racer < racers(); ++racer) {
      ranks.push_back(estimate_.cars[racer].running_order.value_or(0));
    }
    std::vector<int> order(racers());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int racer) {
      return std::tuple(result_.places[racer].value_or(ranks[racer]), ranks[racer], ids_[racer]);
    });
    std::vector<bool> taken(2 * racers() + 2);
    for (const bool placed : {true, false}) {
      for (const int racer : order) {
        if (result_.places[racer].has_value() != placed || (!placed && ranks[racer] == 0)) continue;
        uint32_t spot = result_.places[racer].value_or(1);
        while (taken[spot]) ++spot;
        taken[spot] = true;
        Racer(racer).set_running_order(spot);
      }
    }
  }

  const Group& group_;
  const Seating& seating_;
  const std::vector<uint32_t>& ids_;
  v1::Match& match_;
  const Course course_;
  const Motion& motion_ = course_.motion;
  const track::Estimate& estimate_ = course_.estimate;
  Result result_;
  Outcome outcome_;
};

}  // namespace

Outcome WriteResult(const Group& group, const Seating& seating, const std::vector<uint32_t>& ids, bool arena,
                    const std::vector<bool>& doubted, v1::Match& match) {
  match.set_arena(arena);
  return ResultWriter(group, seating, ids, doubted, match).Run();
}

}  // namespace blurlan::reconcile
