// The messages of query.proto that the dashboard reads, after decode_history.ts has restored their defaults.
import type { Outcome, PlaceSource, Powerup, RouteShape, Totals } from "./types";

export interface Person {
  playerId: string;
  name: string;
  /** Empty for an imported player. */
  machine: string;
}

export interface Rating {
  mu: number;
  sigma: number;
  races: number;
  provisional: boolean;
}

export interface LeaderboardRow extends Person, Totals {
  rank: number;
  races: number;
  /** What is left after `penaltyPoints`. */
  points: number;
  penaltyPoints: number;
  placeCounts: number[];
  wins: number;
  podiums: number;
  rating?: Rating;
  bestLapMs?: number;
}

export interface Leaderboard {
  rows: LeaderboardRow[];
  nextPageToken: string;
  points: number[];
}

export interface PlayerResult extends Outcome {
  matchId: string;
  startedAt: Date;
  title: string;
  disqualified: boolean;
  placeSource?: PlaceSource;
  racerCount: number;
  points: number;
  penaltyPoints: number;
  rating?: Rating;
  totals: Totals;
}

export interface Rival extends Person {
  races: number;
  finishedAhead: number;
  finishedBehind: number;
  totals: Totals;
}

export interface BestLap {
  routeId: string;
  routeName: string;
  lapMs: number;
  matchId: string;
}

export interface Player {
  standing: LeaderboardRow;
  /** Oldest first. */
  results: PlayerResult[];
  powerups: { powerup: Powerup; totals: Totals }[];
  rivals: Rival[];
  bestLaps: BestLap[];
}

export interface Winner extends Person {
  otherPlayerId: string;
  otherName: string;
}

export interface Award {
  id: string;
  title: string;
  measure: string;
  value: number;
  powerup?: Powerup;
  winners: Winner[];
}

export interface Party {
  id: string;
  name: string;
  from: Date;
  until?: Date;
  countsSoloRaces: boolean;
}

export interface Route {
  id: string;
  name: string;
  shape: RouteShape;
  matchCount: number;
}
