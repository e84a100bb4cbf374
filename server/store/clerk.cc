#include "server/store/clerk.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "proto/status_macros.h"
#include "server/history/abridge.h"
#include "server/history/decisions.h"
#include "server/reconcile/route_shape.h"
#include "server/store/directions.h"
#include "server/store/stored_captures.h"
#include "server/verdict/verdict.h"

namespace blurlan::store {
namespace {

using history::Rulebook;
using history::Ruling;
using reconcile::ViewKey;

bool SameImport(const history::Import& a, const history::Import& b) {
  return &a == &b || (a.turn == b.turn && a.started_unix_ms == b.started_unix_ms &&
                      a.race.SerializeAsString() == b.race.SerializeAsString());
}

bool HasStrangers(const v1::Match& match) {
  return std::ranges::count(match.views(), v1::View::EXCLUSION_NOT_ON_ROSTER, &v1::View::exclusion) > 0;
}

}  // namespace

Books::Books(Rulebook rulebook) : ledger(reconcile::SameRoute) {
  reconciler.Direct(DirectionsOf(rulebook));
  ledger.SetRulebook(std::move(rulebook));
}

void Clerk::NoteImports() {
  for (const auto& [id, import] : *rulebook().imports) stale_.insert(id);
}

void Clerk::NoteRuling(history::LogEntry entry) {
  const uint64_t id = entry.ruling.has_undo() ? entry.ruling.undo().ruling_id() : entry.id;
  Rulebook after = rulebook().With(std::move(entry));
  const Ruling& ruling = after.FindEntry(id)->ruling;

  if (!ruling.match_key().empty()) stale_.insert(after.MatchKey(*after.FindEntry(id)));
  for (const auto& [match_id, role] : books_.roles) {
    const bool on_heat = std::ranges::count(ruling.heats(), role.heat, &history::SetHeat::heat) > 0;
    if (on_heat && role.tournament_id == ruling.tournament_id()) stale_.insert(match_id);
  }
  NotePlayers(ruling);
  if (ruling.has_import_races()) {
    for (const auto& [import_id, import] : *rulebook().imports) {
      if (!after.imports->contains(import_id)) stale_.insert(import_id);
    }
    for (const auto& [import_id, import] : *after.imports) {
      const auto old = rulebook().imports->find(import_id);
      if (old == rulebook().imports->end() || !SameImport(*old->second, *import)) stale_.insert(import_id);
    }
  }
  const std::vector<ViewKey> views = ViewsDirected(ruling);
  if (!views.empty()) books_.reconciler.Direct(DirectionsOf(after));
  for (const ViewKey& view : views) books_.reconciler.Reopen(view);
  books_.ledger.SetRulebook(std::move(after));
}

// Every race in which one of the ruling's players is shown, or was captured before a PC changed hands.
void Clerk::NotePlayers(const Ruling& ruling) {
  const history::Identities& identities = rulebook().identities;
  const std::string& unmerged = ruling.unmerge_player().player_id();
  std::set<std::string> ids;
  for (const std::string& id :
       {ruling.give_pc().player_id(), ruling.rename_player().player().id(), unmerged}) {
    if (!id.empty()) ids.insert(identities.MergedId(id));
  }
  for (const history::MergePlayers& merge : history::MergesOf(ruling)) {
    ids.insert({identities.MergedId(merge.player().id()), identities.MergedId(merge.into().id())});
  }
  if (ids.empty()) return;
  // Undoing an unmerge brings back a merge that it does not name.
  for (const auto& entry : rulebook().log) {
    for (const history::MergePlayers& merge : history::MergesOf(entry->ruling)) {
      if (merge.player().id() == unmerged) ids.insert(identities.MergedId(merge.into().id()));
    }
  }
  for (std::string& id : books_.docket.RacesOf(ids, identities)) stale_.insert(std::move(id));
  const history::History& history = *books_.ledger.history();
  for (history::PlayerIndex player = 0; player < history.players->size(); ++player) {
    if (!ids.contains(identities.MergedId((*history.players)[player].id))) continue;
    for (const auto& page : history.races.pages()) {
      for (uint64_t races = page->RacesOf(player); races != 0; races &= races - 1) {
        stale_.insert(page->entries()[std::countr_zero(races)].race->key.id);
      }
    }
  }
}

absl::Status Clerk::Advance(const std::set<std::string>& stream_ids) {
  StoredCaptures captures(sql_);
  RETURN_IF_ERROR(books_.reconciler.Advance(captures, stream_ids, *this));
  return Settle(captures);
}

absl::Status Clerk::PutOutline(const reconcile::StreamOutline& outline) {
  return WriteOutline(sql_, outline);
}

// In the role that the match had. That is right for a heat while it runs, and Settle corrects the rest. A
// heat with strangers waits for Settle, as the reconciler can leave them out only once it is done.
absl::Status Clerk::PutCluster(const reconcile::Cluster& cluster, const std::vector<v1::Match>& matches) {
  RETURN_IF_ERROR(WriteCluster(sql_, cluster));
  for (const v1::Match& match : matches) {
    books_.docket.Put(verdict::Outline(match));
    StoredMatch source{cluster.id(), match, verdict::OutlineSource(match).SerializeAsString()};
    if (verdict::StrangersIn(*books_.docket.Find(match.id()), RoleOf(match.id()), rulebook()).empty()) {
      RETURN_IF_ERROR(Write(std::move(source)));
    } else {
      stale_.insert(match.id());
      held_[match.id()] = std::move(source);
    }
  }
  return absl::OkStatus();
}

absl::Status Clerk::RemoveCluster(const std::string& id) {
  std::erase_if(held_, [&](const auto& held) { return held.second.cluster_id == id; });
  return DeleteCluster(sql_, id);
}

void Clerk::NoteRoles() {
  const verdict::Roles before = std::exchange(books_.roles, books_.docket.Assign(rulebook()));
  for (const auto& [id, role] : before) {
    if (role != RoleOf(id)) stale_.insert(id);
  }
  for (const auto& [id, role] : books_.roles) {
    if (!before.contains(id) || stale_.contains(role.typed_id)) stale_.insert(id);
  }
}

absl::Status Clerk::Settle(reconcile::Archive& archive) {
  if (!books_.docket.Steady(rulebook())) NoteRoles();
  std::set<std::string> ids;
  for (const std::string& key : std::exchange(stale_, {})) {
    const verdict::Outline* captured = books_.docket.Find(key);
    ids.insert(captured == nullptr ? key : captured->id);
  }
  for (const std::string& id : ids) RETURN_IF_ERROR(Rewrite(archive, id));
  return absl::OkStatus();
}

absl::Status Clerk::Rewrite(reconcile::Archive& archive, const std::string& id) {
  if (const verdict::Outline* outline = books_.docket.Find(id)) return RewriteCaptured(archive, *outline);
  RETURN_IF_ERROR(DeleteMatch(sql_, id));
  if (const auto import = rulebook().imports->find(id); import != rulebook().imports->end()) {
    return Write({.evidence = history::ImportedMatch(*import->second)});
  }
  if (RoleOf(id).typed_id == id)
    return Write({.evidence = verdict::TypedEvidence(*rulebook().typed_races.at(id))});
  books_.ledger.Erase(id);
  return absl::OkStatus();
}

absl::Status Clerk::RewriteCaptured(reconcile::Archive& archive, const verdict::Outline& outline) {
  const std::string& id = outline.id;
  std::set<ViewKey> strangers;
  for (const std::string& key : verdict::StrangersIn(outline, RoleOf(id), rulebook())) {
    strangers.insert(ViewKey::FromString(key));
  }
  StoredMatch source;
  if (auto held = held_.extract(id)) {
    source = std::move(held.mapped());
  } else {
    v1::Match shown;
    ASSIGN_OR_RETURN(source, ReadMatch(sql_, id, shown));
    if (strangers.empty() && !HasStrangers(source.evidence)) return Write(std::move(source), &shown);
    RETURN_IF_ERROR(DeleteMatch(sql_, id));
  }
  if (!strangers.empty() || HasStrangers(source.evidence)) {
    ASSIGN_OR_RETURN(source.evidence, books_.reconciler.Rework(archive, ViewKey::FromString(id), strangers));
  }
  return Write(std::move(source));
}

absl::Status Clerk::Write(StoredMatch source, const v1::Match* shown) {
  const std::string& id = source.evidence.id();
  v1::Match bulk;
  history::SwapBulk(source.evidence, bulk);
  v1::Match match = verdict::Adjudicate(source.evidence, books_.docket.Find(id), RoleOf(id), rulebook());
  if (shown != nullptr && shown->SerializeAsString() == match.SerializeAsString()) return absl::OkStatus();
  history::SwapBulk(match, bulk);
  const v1::Match facts = history::Facts(match);
  RETURN_IF_ERROR(shown == nullptr ? WriteMatch(sql_, source, match, facts)
                                   : AmendMatch(sql_, source, *shown, match, facts));
  listener_(facts, match);
  return absl::OkStatus();
}

verdict::Role Clerk::RoleOf(const std::string& id) const {
  const auto role = books_.roles.find(id);
  return role == books_.roles.end() ? verdict::Role() : role->second;
}

}  // namespace blurlan::store
