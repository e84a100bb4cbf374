// A race's card and the records behind it (desk.proto, and Flag of match.proto).
import { decodeMatch } from "./decode";
import { decodeRuling, type Ruling } from "./rulings";
import type { Match } from "./types";
import { enumValue, type Wire } from "./wire";

const FLAG_KINDS = [
  "photo_finish",
  "doubtful_place",
  "open_seat",
  "car_without_player",
  "witnesses_disagree",
  "hit_contradicted",
  "health_rose",
  "odd_damage",
  "agent_dropped_out",
  "may_be_one_player",
  "evidence_differs",
  "ruling_lost",
  "unspecified",
] as const;
export type FlagKind = (typeof FLAG_KINDS)[number];

export interface Testimony {
  /** An index into Match.views. */
  view: number;
  text: string;
  /** The witness's own number for each racer in question; -1 where its seat is open. */
  indexes: number[];
  seqs: string[];
  overruled: boolean;
}

export interface Flag {
  kind: FlagKind;
  text: string;
  racers: number[];
  view?: number;
  atMs?: number;
  serial?: number;
  seat?: number;
  testimonies: Testimony[];
  otherPlayerId: string;
}

export interface Card {
  match: Match;
  flags: Flag[];
  version: string;
  /** Newest first. */
  rulings: Ruling[];
  unseated: { id: number; name: string }[];
}

/** A Record of capture.proto as it travels, since the point is to show it untouched. */
export interface RawRecord {
  seq?: string;
  atMs?: string;
  event?: { id?: number; payload?: string; victimHealth?: number; victimShielded?: boolean };
  sample?: { racers?: { index?: number }[] };
}

type WireFlag = Wire<Flag, { kind: string; testimonies: Wire<Testimony>[] }>;
type WireCard = Partial<{
  match: { flags?: WireFlag[] };
  version: string;
  rulings: unknown[];
  unseated: Wire<Card["unseated"][0]>[];
}>;

function decodeFlag({ kind, testimonies = [], ...rest }: WireFlag): Flag {
  return {
    text: "",
    racers: [],
    otherPlayerId: "",
    ...rest,
    kind: enumValue(FLAG_KINDS, "KIND_", kind) ?? "unspecified",
    testimonies: testimonies.map((told) => ({
      view: 0,
      text: "",
      indexes: [],
      seqs: [],
      overruled: false,
      ...told,
    })),
  };
}

export function decodeCard(json: unknown): Card {
  const { match = {}, version = "", rulings = [], unseated = [] } = json as WireCard;
  return {
    match: decodeMatch(match),
    flags: (match.flags ?? []).map(decodeFlag),
    version,
    rulings: rulings.map(decodeRuling),
    unseated: unseated.map(({ id = 0, name = "" }) => ({ id, name })),
  };
}

export function decodeRecords(json: unknown): RawRecord[] {
  return (json as { records?: RawRecord[] }).records ?? [];
}
