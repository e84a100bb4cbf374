#include <algorithm>
#include <map>
#include <numeric>

#include "absl/strings/str_format.h"
#include "server/reconcile/flags.h"
#include "server/reconcile/health.h"
#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

// Fewer hits than this do not show the race's setting.
constexpr int kTellingHits = 5;
constexpr int kCollisionStep = 50;
// What collisions and hits that nobody saw may add within one sample, at the normal setting or below.
constexpr int kMostAdded = 300;
// Collisions add to a few of a car's hits, and not to most.
constexpr int kFewestHeavy = 4;

bool Measured(const Hit& hit) {
  return hit.counts() && !hit.ruling && hit.damage_exact && !hit.shielded && UsualDamage(hit.powerup) > 0 &&
         (hit.health_after > 0 || hit.wrecked());
}

// In percent: the race's own, or else those that the game offers.
std::vector<int> Settings(const std::vector<const Hit*>& hits) {
  std::map<int, int> votes;
  for (const Hit* hit : hits) {
    if (!hit->wrecked() && hit->damage > 0) ++votes[*hit->damage * 100 / UsualDamage(hit->powerup)];
  }
  const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  if (most == votes.end() || most->second < kTellingHits) return {100, 50, 200};
  return {most->first};
}

int Expected(const Hit& hit, int percent) { return UsualDamage(hit.powerup) * percent / 100; }

bool Fits(const Hit& hit, int percent, int full_health) {
  const int added = *hit.damage - Expected(hit, percent);
  if (added > int64_t{kMostAdded} * std::max(percent, 100) / 100) return false;
  if (hit.wrecked()) return true;
  // A Repair that nobody saw may have come just before it.
  if (*hit.damage > 0 && *hit.health_after + Expected(hit, percent) == full_health) return true;
  return added >= 0 && added % std::gcd(kCollisionStep, percent / 2) == 0;
}

}  // namespace

void FlagOddDamage(const std::vector<Hit>& hits, FlagSheet& sheet) {
  std::vector<const Hit*> measured;
  for (const Hit& hit : hits) {
    if (Measured(hit) && hit.victim != kOpen) measured.push_back(&hit);
  }
  const std::vector<int> settings = Settings(measured);
  const std::vector<int> full_health = FullHealth(sheet.group(), sheet.seating());
  Folder<int, const Hit*> odd;  // By firer, like the next two.
  Folder<int, const Hit*> heavy;
  std::map<int, int> landed;
  for (const Hit* hit : measured) {
    ++landed[hit->firer];
    if (*hit->damage > Expected(*hit, std::ranges::max(settings))) heavy.Add(hit->firer, hit);
    if (std::ranges::none_of(settings,
                             [&](int percent) { return Fits(*hit, percent, full_health[hit->victim]); })) {
      odd.Add(hit->firer, hit);
    }
  }
  const auto flag = [&](const Hit& hit, int count) {
    const std::string text = absl::StrFormat("Damage of %d from %%s is out of line with the usual %d%s",
                                             *hit.damage, Expected(hit, settings.front()), FirstOf(count));
    Finding finding = AboutHit(sheet, hit, v1::Flag::KIND_ODD_DAMAGE, text);
    if (hit.reports.size() == 1) finding.member = hit.reports.front().member;
    sheet.Add(finding);
  };
  for (const auto& [firer, pile] : odd.piles()) flag(*pile.first, pile.count);
  for (const auto& [firer, pile] : heavy.piles()) {
    if (!odd.piles().contains(firer) && pile.count >= kFewestHeavy && pile.count * 3 > landed[firer] * 2) {
      flag(*pile.first, pile.count);
    }
  }
}

}  // namespace blurlan::reconcile
