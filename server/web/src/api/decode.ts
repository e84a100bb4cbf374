// Decodes match.proto.
import { decodeReplay, decodeShape, type WireReplay, type WireShape } from "./decode_track";
import type * as api from "./types";
import { ENDINGS, EXCLUSIONS, MATCH_STATES, PLACE_SOURCES, POWERUPS, QUESTION_KINDS } from "./types";
import { enumValue, type Wire } from "./wire";

type ViewKey = { streamId: string; startSeq: string };
type WireSeat = Wire<api.Seat, ViewKey>;
export type WireHit = Wire<api.Hit, { powerup: string; sightings: Wire<api.Sighting>[] }>;
type WireView = Wire<api.View, ViewKey & { exclusion: string }>;
type WireRacer = Wire<
  api.Racer,
  { seats: WireSeat[]; totals: Wire<api.Totals>; penalties: Wire<api.Penalty>[]; ending: string }
>;
type WireMatch = Wire<
  api.Match,
  {
    state: string;
    placeSource: string;
    routeShape: WireShape;
    replay: WireReplay;
    startedAt: string;
    racers: WireRacer[];
    views: WireView[];
    hits: WireHit[];
    wrecks: Wire<api.Wreck>[];
    openSeats: WireSeat[];
    withheldHits: WireHit[];
    struckHits: WireHit[];
    heat: Wire<api.HeatRef>;
    openQuestions: Wire<api.OpenQuestion, { kind: string }>[];
  }
>;

export const NO_TOTALS: api.Totals = {
  hitsLanded: 0,
  hitsTaken: 0,
  damageDealt: 0,
  wrecksCaused: 0,
  wrecksSuffered: 0,
  shieldBlocks: 0,
};

function viewKey({ streamId = "", startSeq = "0" }: Partial<ViewKey>): string {
  return `${streamId}-${startSeq}`;
}

function decodeSeat(seat: WireSeat): api.Seat {
  return { viewKey: viewKey(seat), index: seat.index ?? 0 };
}

function decodeView(view: WireView): api.View {
  const zeros = {
    streamId: "",
    machine: "",
    player: "",
    fromMs: 0,
    untilMs: 0,
    running: false,
    lostRecords: 0,
    badRecords: 0,
  };
  return {
    ...zeros,
    ...view,
    key: viewKey(view),
    exclusion: enumValue(EXCLUSIONS, "EXCLUSION_", view.exclusion),
  };
}

export function decodeEnding(name: string | undefined): api.Ending | undefined {
  return enumValue(ENDINGS, "ENDING_", name);
}

function decodeRacer({ seats = [], totals, penalties = [], ...rest }: WireRacer): api.Racer {
  return {
    id: 0,
    name: "",
    machine: "",
    playerId: "",
    lapTimesMs: [],
    photoFinish: false,
    placeOpen: false,
    entrantId: 0,
    withoutCar: false,
    lobbyName: "",
    ...rest,
    ending: decodeEnding(rest.ending),
    penalties: penalties.map((penalty) => ({ rulingId: "", reason: "", ...penalty })),
    seats: seats.map(decodeSeat),
    totals: { ...NO_TOTALS, ...totals },
  };
}

export function decodeHit(hit: WireHit): api.Hit {
  const zeros = {
    serial: 0,
    powerupCode: 0,
    shielded: false,
    wrecked: false,
    witnesses: 0,
    dissenters: 0,
    atMs: 0,
  };
  const sightings = (hit.sightings ?? []).map((seen) => ({
    view: 0,
    seq: "0",
    firerIndex: 0,
    victimIndex: 0,
    ...seen,
  }));
  return { ...zeros, ...hit, sightings, powerup: enumValue(POWERUPS, "POWERUP_", hit.powerup) ?? "other" };
}

export function decodeMatch(json: unknown): api.Match {
  const match = json as WireMatch;
  const zeros = { id: "", durationMs: 0, viewCount: 0, hitCount: 0, wreckCount: 0, openQuestionCount: 0 };
  return {
    ...zeros,
    arena: false,
    routeId: "",
    routeName: "",
    title: "",
    confirmedBy: "",
    voidReason: "",
    typedId: "",
    flagCount: 0,
    ...match,
    heat: match.heat && { tournamentId: "", tournamentName: "", heatId: 0, heatName: "", ...match.heat },
    struckHits: (match.struckHits ?? []).map(decodeHit),
    placeSource: enumValue(PLACE_SOURCES, "PLACE_SOURCE_", match.placeSource),
    routeShape: match.routeShape && decodeShape(match.routeShape),
    replay: match.replay && decodeReplay(match.replay),
    state: enumValue(MATCH_STATES, "MATCH_STATE_", match.state) ?? "unspecified",
    startedAt: new Date(match.startedAt ?? 0),
    racers: (match.racers ?? []).map(decodeRacer),
    views: (match.views ?? []).map(decodeView),
    hits: (match.hits ?? []).map(decodeHit),
    wrecks: (match.wrecks ?? []).map((wreck) => ({ victim: 0, atMs: 0, byOpenSeat: false, ...wreck })),
    openSeats: (match.openSeats ?? []).map(decodeSeat),
    withheldHits: (match.withheldHits ?? []).map(decodeHit),
    openQuestions: (match.openQuestions ?? []).map((question) => ({
      atMs: 0,
      ...question,
      kind: enumValue(QUESTION_KINDS, "KIND_", question.kind) ?? "unspecified",
    })),
  };
}

export function decodeMatchList(json: unknown): api.MatchList {
  const { matches = [], nextPageToken = "" } = json as Wire<api.MatchList, { matches: unknown[] }>;
  return { matches: matches.map(decodeMatch), nextPageToken };
}
