// The messages of match.proto that the dashboard reads, after decode.ts has restored their defaults.
// A field is optional here only where absent is not zero.

export const POWERUPS = ["bolt", "shunt", "shock", "barge", "mine", "nitro", "repair", "other"] as const;
export type Powerup = (typeof POWERUPS)[number];
/** Those that the totals count. */
export const ATTACKS = POWERUPS.slice(0, POWERUPS.indexOf("nitro"));

export const MATCH_STATES = [
  "starting",
  "running",
  "finished",
  "unplaced",
  "abandoned",
  "void",
  "unspecified",
] as const;
export type MatchState = (typeof MATCH_STATES)[number];

export const QUESTION_KINDS = ["hit", "wreck", "place", "photo_finish", "unspecified"] as const;

export const PLACE_SOURCES = ["game", "estimated", "arena", "imported", "referee"] as const;
export type PlaceSource = (typeof PLACE_SOURCES)[number];

export const ENDINGS = ["finished", "timed_out", "eliminated", "left"] as const;
export type Ending = (typeof ENDINGS)[number];

/** How one racer's race came out. A match's racer and a player's result both have these. */
export interface Outcome {
  place?: number;
  ending?: Ending;
  /** For one that ran out of time, by estimate. */
  distanceM?: number;
  /** An estimate of Motor Mash's score. */
  arenaPoints?: number;
}

export const EXCLUSIONS = ["by_referee", "not_on_roster"] as const;

export interface Totals {
  hitsLanded: number;
  hitsTaken: number;
  damageDealt: number;
  wrecksCaused: number;
  wrecksSuffered: number;
  shieldBlocks: number;
}

export interface Seat {
  viewKey: string;
  index: number;
}

export interface View {
  key: string;
  streamId: string;
  machine: string;
  player: string;
  fromMs: number;
  untilMs: number;
  running: boolean;
  lostRecords: number;
  badRecords: number;
  exclusion?: (typeof EXCLUSIONS)[number];
}

export interface Penalty {
  rulingId: string;
  places?: number;
  points?: number;
  disqualified?: boolean;
  reason: string;
}

export interface HeatRef {
  tournamentId: string;
  tournamentName: string;
  heatId: number;
  heatName: string;
}

export interface Racer extends Outcome {
  id: number;
  /** Empty for a car without a player. */
  name: string;
  machine: string;
  playerId: string;
  seats: Seat[];
  totals: Totals;
  runningOrder?: number;
  lapsDone?: number;
  /** 0 for a lap that nobody saw whole. */
  lapTimesMs: number[];
  bestLapMs?: number;
  finishTimeMs?: number;
  health?: number;
  fullHealth?: number;
  photoFinish: boolean;
  placeOpen: boolean;
  penalties: Penalty[];
  placeBeforePenalties?: number;
  /** 0 outside a heat. */
  entrantId: number;
  withoutCar: boolean;
  /** What the game's lobby calls the driver of a car without an agent, or empty. */
  lobbyName: string;
}

export interface Hit {
  serial: number;
  powerup: Powerup;
  powerupCode: number;
  firer?: number;
  victim?: number;
  damage?: number;
  shielded: boolean;
  wrecked: boolean;
  witnesses: number;
  dissenters: number;
  atMs: number;
  /** Only on a referee's card. */
  sightings: Sighting[];
}

export interface Sighting {
  /** An index into Match.views. */
  view: number;
  seq: string;
  firerIndex: number;
  victimIndex: number;
  healthAfter?: number;
}

export interface Wreck {
  victim: number;
  by?: number;
  byOpenSeat: boolean;
  atMs: number;
}

export interface OpenQuestion {
  kind: (typeof QUESTION_KINDS)[number];
  racer?: number;
  atMs: number;
  rival?: number;
  gapMs?: number;
}

/** Metres, seen from above. */
export interface Point {
  x: number;
  z: number;
}

export interface RouteShape {
  circuit: boolean;
  lengthM: number;
  /** Empty in a list of matches. */
  points: Point[];
  /** The other ways that cars took. Lists and the live feed have none. */
  branches: Point[][];
}

export interface Frame {
  position?: Point;
  health?: number;
  order?: number;
}

export interface Replay {
  stepMs: number;
  frameCount: number;
  /** By racer id. */
  frames: Map<number, Frame[]>;
}

export interface Match {
  id: string;
  state: MatchState;
  startedAt: Date;
  durationMs: number;
  laps?: number;
  racers: Racer[];
  viewCount: number;
  hitCount: number;
  wreckCount: number;
  openQuestionCount: number;
  views: View[];
  hits: Hit[];
  wrecks: Wreck[];
  openSeats: Seat[];
  withheldHits: Hit[];
  openQuestions: OpenQuestion[];
  placeSource?: PlaceSource;
  arena: boolean;
  routeShape?: RouteShape;
  replay?: Replay;
  routeId: string;
  routeName: string;
  /** Of an imported race. */
  title: string;
  /** A referee's name, or empty. */
  confirmedBy: string;
  voidReason: string;
  heat?: HeatRef;
  typedId: string;
  struckHits: Hit[];
  flagCount: number;
}

export interface MatchList {
  matches: Match[];
  nextPageToken: string;
}
