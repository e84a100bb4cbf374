// Decodes query.proto.
import { decodeEnding, NO_TOTALS } from "./decode";
import { decodeShape, type WireShape } from "./decode_track";
import type * as api from "./history";
import { PLACE_SOURCES, POWERUPS, type Totals } from "./types";
import { enumValue, optionalDate, type Wire } from "./wire";

type WithTotals = { totals: Wire<Totals> };
type WithRating = { rating: Wire<api.Rating> };
type WireRow = Wire<api.LeaderboardRow, WithRating>;
type WireResult = Wire<
  api.PlayerResult,
  WithTotals & WithRating & { startedAt: string; placeSource: string; ending: string }
>;
type WirePlayer = Partial<{
  standing: WireRow;
  results: WireResult[];
  powerups: Partial<WithTotals & { powerup: string }>[];
  rivals: Wire<api.Rival, WithTotals>[];
  bestLaps: Wire<api.BestLap>[];
}>;

const NOBODY: api.Person = { playerId: "", name: "", machine: "" };

function decodeRating(rating: Wire<api.Rating> | undefined): api.Rating | undefined {
  return rating && { mu: 0, sigma: 0, races: 0, provisional: false, ...rating };
}

function decodeRow(row: WireRow = {}): api.LeaderboardRow {
  const zeros = { rank: 0, races: 0, points: 0, penaltyPoints: 0, placeCounts: [], wins: 0, podiums: 0 };
  return { ...NOBODY, ...NO_TOTALS, ...zeros, ...row, rating: decodeRating(row.rating) };
}

function decodeResult(result: WireResult): api.PlayerResult {
  const zeros = { matchId: "", title: "", racerCount: 0, points: 0, penaltyPoints: 0, disqualified: false };
  return {
    ...zeros,
    ...result,
    startedAt: new Date(result.startedAt ?? 0),
    placeSource: enumValue(PLACE_SOURCES, "PLACE_SOURCE_", result.placeSource),
    ending: decodeEnding(result.ending),
    rating: decodeRating(result.rating),
    totals: { ...NO_TOTALS, ...result.totals },
  };
}

export function decodeLeaderboard(json: unknown): api.Leaderboard {
  const { rows = [], ...rest } = json as Wire<api.Leaderboard, { rows: WireRow[] }>;
  return { nextPageToken: "", points: [], ...rest, rows: rows.map(decodeRow) };
}

export function decodePlayer(json: unknown): api.Player {
  const { standing, results = [], powerups = [], rivals = [], bestLaps = [] } = json as WirePlayer;
  return {
    standing: decodeRow(standing),
    results: results.map(decodeResult),
    powerups: powerups.map(({ powerup, totals }) => ({
      powerup: enumValue(POWERUPS, "POWERUP_", powerup) ?? "other",
      totals: { ...NO_TOTALS, ...totals },
    })),
    rivals: rivals.map((rival) => ({
      ...NOBODY,
      races: 0,
      finishedAhead: 0,
      finishedBehind: 0,
      ...rival,
      totals: { ...NO_TOTALS, ...rival.totals },
    })),
    bestLaps: bestLaps.map((lap) => ({ routeId: "", routeName: "", lapMs: 0, matchId: "", ...lap })),
  };
}

export function decodeAwards(json: unknown): api.Award[] {
  type WireAward = Wire<api.Award, { powerup: string; winners: Wire<api.Winner>[] }>;
  const { awards = [] } = json as { awards?: WireAward[] };
  return awards.map(({ powerup, winners = [], ...rest }) => ({
    id: "",
    title: "",
    measure: "",
    value: 0,
    ...rest,
    powerup: enumValue(POWERUPS, "POWERUP_", powerup),
    winners: winners.map((winner) => ({ ...NOBODY, otherPlayerId: "", otherName: "", ...winner })),
  }));
}

export function decodeParties(json: unknown): api.Party[] {
  const { parties = [] } = json as { parties?: Wire<api.Party, { from: string; until: string }>[] };
  return parties.map(({ from = 0, until, ...rest }) => ({
    id: "",
    name: "",
    countsSoloRaces: false,
    ...rest,
    from: new Date(from),
    until: optionalDate(until),
  }));
}

export function decodeRoutes(json: unknown): api.Route[] {
  const { routes = [] } = json as { routes?: Wire<api.Route, { shape: WireShape }>[] };
  return routes.map(({ shape = {}, ...rest }) => ({
    id: "",
    name: "",
    matchCount: 0,
    ...rest,
    shape: decodeShape(shape),
  }));
}
