#include "server/store/derived_tables.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "proto/status_macros.h"
#include "server/endings.h"
#include "server/history/abridge.h"
#include "server/history/time.h"
#include "server/store/compression.h"
#include "server/store/history.h"
#include "server/view_key.h"

namespace blurlan::store {
namespace {

using Table = std::vector<std::vector<std::optional<Value>>>;

std::optional<Value> NullUnless(bool present, Value value) {
  return present ? std::optional(std::move(value)) : std::nullopt;
}

std::string PlainName(const std::string& enum_name, const char* prefix) {
  return absl::AsciiStrToLower(absl::StripPrefix(enum_name, prefix));
}

std::optional<Value> NullIfEmpty(const std::string& text) { return NullUnless(!text.empty(), text); }

bool Runs(const v1::Match& match) {
  return match.state() == v1::MATCH_STATE_STARTING || match.state() == v1::MATCH_STATE_RUNNING;
}

absl::Status PutRow(Sql& sql, const StoredMatch& source, const v1::Match& match, const v1::Match& facts,
                    const std::string& on_conflict) {
  const auto is_player = [](const v1::Racer& racer) { return !racer.player_id().empty(); };
  return sql.Run(
      "INSERT INTO derived.matches VALUES ($1, nullif($2, ''), $3, $4, $5, $6, $7, nullif($8, ''), "
      "nullif($9, 'unspecified'), $10, $11, $12, $13, $14, NULL, $15, $16, nullif($17, ''), "
      "nullif($18, ''), nullif($19, ''), nullif($20, ''))" +
          on_conflict,
      {match.id(),
       source.cluster_id,
       PlainName(v1::MatchState_Name(match.state()), "MATCH_STATE_"),
       history::UnixMs(match.started_at()),
       Bytes{history::Summary(facts).SerializeAsString()},
       Bytes{Compress(match.SerializeAsString())},
       Bytes{Compress(facts.SerializeAsString())},
       match.title(),
       PlainName(v1::PlaceSource_Name(match.place_source()), "PLACE_SOURCE_"),
       match.arena(),
       match.duration_ms(),
       match.racers_size(),
       std::count_if(match.racers().begin(), match.racers().end(), is_player),
       match.solo(),
       Bytes{Compress(source.evidence.SerializeAsString())},
       Bytes{source.outline},
       match.typed_id(),
       match.confirmed_by(),
       match.heat().tournament_name(),
       match.heat().heat_name()});
}

absl::Status PutViews(Sql& sql, const v1::Match& match) {
  Table rows;
  for (const v1::View& view : match.views()) {
    for (const std::string& key : KeysOfView(view)) rows.push_back({key, match.id()});
  }
  return sql.Insert("derived.views", {"text", "text"}, rows);
}

absl::Status PutRacers(Sql& sql, const v1::Match& match) {
  Table rows;
  for (const v1::Racer& racer : match.racers()) {
    const bool player = !racer.player_id().empty();
    const v1::Totals& totals = racer.totals();
    rows.push_back(
        {match.id(), racer.id(), NullUnless(player, racer.player_id()), NullUnless(player, racer.name()),
         NullIfEmpty(racer.machine()), NullUnless(racer.has_place(), racer.place()), totals.hits_landed(),
         totals.hits_taken(), totals.damage_dealt(), totals.wrecks_caused(), totals.wrecks_suffered(),
         totals.shield_blocks(), NullUnless(racer.has_best_lap_ms(), racer.best_lap_ms()),
         NullUnless(racer.has_finish_time_ms(), racer.finish_time_ms()), history::PenaltyPoints(racer),
         history::Disqualified(racer), NullIfEmpty(EndingName(racer.ending())),
         NullUnless(racer.has_distance_m(), racer.distance_m()),
         NullUnless(racer.has_arena_points(), racer.arena_points())});
  }
  return sql.Insert("derived.racers",
                    {"text", "int", "text", "text", "text", "int", "int8", "int8", "int8", "int8", "int8",
                     "int8", "int8", "int8", "int", "bool", "text", "int8", "int"},
                    rows);
}

absl::Status PutHits(Sql& sql, const v1::Match& match) {
  Table rows;
  for (const v1::Hit& hit : match.hits()) {
    rows.push_back(
        {match.id(), hit.at_ms(), hit.serial(), PlainName(v1::Powerup_Name(hit.powerup()), "POWERUP_"),
         NullUnless(hit.has_firer(), hit.firer()), NullUnless(hit.has_victim(), hit.victim()),
         NullUnless(hit.has_damage(), hit.damage()), hit.shielded(), hit.wrecked(), hit.witnesses()});
  }
  return sql.Insert("derived.hits",
                    {"text", "int8", "int8", "text", "int", "int", "int", "bool", "bool", "int"}, rows);
}

absl::Status PutRoutes(Sql& sql, const history::History& history) {
  Table rows;
  for (const v1::Route& route : history.routes) {
    rows.push_back(
        {route.id(), NullIfEmpty(route.name()), route.shape().circuit(), route.shape().length_m()});
  }
  RETURN_IF_ERROR(sql.Run("DELETE FROM derived.routes"));
  return sql.Insert("derived.routes", {"text", "text", "bool", "int8"}, rows);
}

absl::Status PutParties(Sql& sql, const history::Rulebook& rulebook) {
  Table rows;
  for (const auto& [id, party] : rulebook.parties) {
    rows.push_back({id, party.name(), party.from_unix_ms(),
                    NullUnless(party.has_until_unix_ms(), party.until_unix_ms()), party.counts_solo_races()});
  }
  RETURN_IF_ERROR(sql.Run("DELETE FROM derived.parties"));
  return sql.Insert("derived.parties", {"text", "text", "int8", "int8", "bool"}, rows);
}

}  // namespace

absl::Status WriteOutline(Sql& sql, const reconcile::StreamOutline& outline) {
  return sql.Run(
      "INSERT INTO derived.streams VALUES ($1, $2, $3) "
      "ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, outline = excluded.outline",
      {outline.stream_id(), outline.revision(), Bytes{outline.SerializeAsString()}});
}

absl::Status WriteCluster(Sql& sql, const reconcile::Cluster& cluster) {
  return sql.Run("INSERT INTO derived.clusters VALUES ($1, $2)",
                 {cluster.id(), Bytes{cluster.SerializeAsString()}});
}

absl::Status DeleteCluster(Sql& sql, const std::string& id) {
  return sql.Run("DELETE FROM derived.clusters WHERE id = $1", {id});
}

absl::Status WriteMatch(Sql& sql, const StoredMatch& source, const v1::Match& match, const v1::Match& facts) {
  RETURN_IF_ERROR(PutRow(sql, source, match, facts, ""));
  RETURN_IF_ERROR(PutViews(sql, match));
  RETURN_IF_ERROR(PutRacers(sql, match));
  return Runs(match) ? absl::OkStatus() : PutHits(sql, match);
}

absl::Status AmendMatch(Sql& sql, const StoredMatch& source, const v1::Match& shown, const v1::Match& match,
                        const v1::Match& facts) {
  if (Runs(shown) != Runs(match)) {
    RETURN_IF_ERROR(DeleteMatch(sql, match.id()));
    return WriteMatch(sql, source, match, facts);
  }
  const std::vector<std::string> ruled = {"state",        "summary",     "detail",       "facts", "title",
                                          "place_source", "racer_count", "player_count", "solo",  "typed_id",
                                          "confirmed_by", "tournament",  "heat"};
  RETURN_IF_ERROR(PutRow(sql, source, match, facts,
                         " ON CONFLICT (id) DO UPDATE SET (" + absl::StrJoin(ruled, ", ") + ") = (excluded." +
                             absl::StrJoin(ruled, ", excluded.") + ")"));
  RETURN_IF_ERROR(sql.Run("DELETE FROM derived.racers WHERE match_id = $1", {match.id()}));
  return PutRacers(sql, match);
}

absl::StatusOr<StoredMatch> ReadMatch(Sql& sql, const std::string& id, v1::Match& shown) {
  ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT cluster_id, evidence, outline, detail FROM derived.matches WHERE id = $1", {id}));
  if (rows.empty()) return DamagedError();
  StoredMatch stored{.cluster_id = rows[0].Text(0), .outline = rows[0].Blob(2)};
  ASSIGN_OR_RETURN(stored.evidence, UnpackMatch(rows[0].Blob(1)));
  ASSIGN_OR_RETURN(shown, UnpackMatch(rows[0].Blob(3)));
  history::SwapBulk(stored.evidence, shown);
  return stored;
}

absl::Status DeleteMatch(Sql& sql, const std::string& id) {
  return sql.Run("DELETE FROM derived.matches WHERE id = $1", {id});
}

absl::Status MirrorHistory(Sql& sql, const history::History* before,
                           const history::Ledger::Closing& closing) {
  const history::History& now = *closing.history;
  const auto same = [](const v1::Route& a, const v1::Route& b) {
    return a.id() == b.id() && a.name() == b.name() && a.shape().circuit() == b.shape().circuit() &&
           a.shape().length_m() == b.shape().length_m();
  };
  if (before == nullptr || !std::ranges::equal(before->routes, now.routes, same)) {
    RETURN_IF_ERROR(PutRoutes(sql, now));
  }
  if (before == nullptr || before->rulebook != now.rulebook) RETURN_IF_ERROR(PutParties(sql, *now.rulebook));
  if (closing.routed.empty()) return absl::OkStatus();
  std::vector<std::optional<Value>> matches;
  std::vector<std::optional<Value>> routes;
  for (const auto& [match_id, route_id] : closing.routed) {
    matches.emplace_back(match_id);
    routes.emplace_back(route_id);
  }
  return sql.Run(
      "UPDATE derived.matches SET route_id = route FROM unnest($1::text[], $2::text[]) AS routed (key, "
      "route) "
      "WHERE id = key AND route_id IS DISTINCT FROM route",
      {Value::Array(matches), Value::Array(routes)});
}

}  // namespace blurlan::store
