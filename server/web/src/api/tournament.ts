// The messages of tournament.proto, and the calls that anybody may make for them.
import { decodeEnding } from "./decode";
import { dataOf, usePoll } from "./poll";
import type { Reply } from "./request";
import { type Ending, PLACE_SOURCES, type PlaceSource } from "./types";
import { enumValue, optionalDate, type Wire } from "./wire";

const HEAT_STATES = ["waiting", "ready", "armed", "racing", "raced", "confirmed", "void"] as const;
export type HeatState = (typeof HEAT_STATES)[number];
export type Format = "series" | "cup";

export interface Entrant {
  /** Also the seed. */
  id: number;
  name: string;
  machine: string;
  playerId: string;
  withdrawn: boolean;
}

export interface Slot {
  /** 0 while the round before is open. */
  entrantId: number;
  name: string;
  origin: string;
  rank?: number;
  points: number;
  penaltyPoints: number;
  disqualified: boolean;
  absent: boolean;
  advances: boolean;
  ending?: Ending;
  arenaPoints?: number;
}

export interface Heat {
  id: number;
  name: string;
  state: HeatState;
  slots: Slot[];
  matchId: string;
  advancingOverridden: boolean;
  warnings: string[];
  startedAt?: Date;
  placeSource?: PlaceSource;
}

export interface Round {
  name: string;
  advance: number;
  heats: Heat[];
}

export interface RoundResult {
  /** 0 where they are not drawn. */
  heatId: number;
  counted: boolean;
  rank?: number;
  points: number;
  dropped: boolean;
  disqualified: boolean;
  ending?: Ending;
}

export interface Standing {
  rank: number;
  entrantId: number;
  name: string;
  playerId: string;
  points: number;
  penaltyPoints: number;
  results: RoundResult[];
  reached: string;
  tieBreak: string;
}

/** In a list, it has no entrants, rounds or standings. */
export interface Tournament {
  id: string;
  name: string;
  format: Format;
  createdAt: Date;
  finished: boolean;
  entrantCount: number;
  points: number[];
  dropWorst: number;
  entrants: Entrant[];
  rounds: Round[];
  standings: Standing[];
  upNext: number[];
}

type WithEnding = { ending: string };
type WireHeat = Wire<
  Heat,
  { state: string; slots: Wire<Slot, WithEnding>[]; startedAt: string; placeSource: string }
>;
type WireStanding = Wire<Standing, { results: Wire<RoundResult, WithEnding>[] }>;
type WireTournament = Wire<
  Tournament,
  {
    format: string;
    createdAt: string;
    entrants: Wire<Entrant>[];
    rounds: Wire<Round, { heats: WireHeat[] }>[];
    standings: WireStanding[];
  }
>;

const NO_ENTRANT: Entrant = { id: 0, name: "", machine: "", playerId: "", withdrawn: false };
const NO_SCORE = { entrantId: 0, name: "", points: 0, penaltyPoints: 0 };
const NO_SLOT: Slot = { ...NO_SCORE, origin: "", disqualified: false, absent: false, advances: false };
const NO_RESULT: RoundResult = { heatId: 0, counted: false, points: 0, dropped: false, disqualified: false };

function decodeHeat({ state, slots = [], startedAt, ...rest }: WireHeat): Heat {
  const zeros = { id: 0, name: "", matchId: "", advancingOverridden: false, warnings: [] };
  return {
    ...zeros,
    ...rest,
    state: enumValue(HEAT_STATES, "STATE_", state) ?? "waiting",
    slots: slots.map((slot) => ({ ...NO_SLOT, ...slot, ending: decodeEnding(slot.ending) })),
    placeSource: enumValue(PLACE_SOURCES, "PLACE_SOURCE_", rest.placeSource),
    startedAt: optionalDate(startedAt),
  };
}

function decodeStanding({ results = [], ...rest }: WireStanding): Standing {
  const zeros = { ...NO_SCORE, rank: 0, playerId: "", reached: "", tieBreak: "" };
  return {
    ...zeros,
    ...rest,
    results: results.map((result) => ({ ...NO_RESULT, ...result, ending: decodeEnding(result.ending) })),
  };
}

function decodeTournament(json: unknown): Tournament {
  const {
    format,
    createdAt = 0,
    entrants = [],
    rounds = [],
    standings = [],
    ...rest
  } = json as WireTournament;
  const zeros = { id: "", name: "", finished: false, entrantCount: 0, points: [], dropWorst: 0, upNext: [] };
  return {
    ...zeros,
    ...rest,
    format: format === "TOURNAMENT_FORMAT_CUP" ? "cup" : "series",
    createdAt: new Date(createdAt),
    entrants: entrants.map((entrant) => ({ ...NO_ENTRANT, ...entrant })),
    rounds: rounds.map(({ name = "", advance = 0, heats = [] }) => ({
      name,
      advance,
      heats: heats.map(decodeHeat),
    })),
    standings: standings.map(decodeStanding),
  };
}

function decodeTournaments(json: unknown): Tournament[] {
  return ((json as { tournaments?: unknown[] }).tournaments ?? []).map(decodeTournament);
}

export function tournamentUrl(id: string): string {
  return `/api/v1/tournaments/${encodeURIComponent(id)}`;
}

function askNothing(): Promise<Reply> {
  return Promise.resolve({ kind: "refused", status: 404, message: "There is no tournament." });
}

/** Without an id, it leaves the server alone. */
export function useTournament(id: string | undefined) {
  return usePoll(tournamentUrl(id ?? ""), decodeTournament, { ask: id ? undefined : askNothing });
}

/** Newest first. */
export function useTournaments() {
  return usePoll("/api/v1/tournaments", decodeTournaments);
}

/** Undefined until the server has answered. */
export function useRunningTournaments(): Tournament[] | undefined {
  const list = useTournaments();
  return list.state === "loading" ? undefined : (dataOf(list) ?? []).filter(({ finished }) => !finished);
}
