// The rulings of desk.proto.
import type { Wire } from "./wire";

/** A RuleRequest as protobuf JSON, such as `{ matchId, reason, voidRace: { rerun: true } }`. */
export interface RuleRequest {
  reason?: string;
  matchId?: string;
  version?: string;
  [action: string]: object | string | undefined;
}

/** Its ids are 64-bit numbers, as text. The ids that it refers to are empty where there is none. */
export interface Ruling {
  id: string;
  madeAt: Date;
  referee: string;
  kind: string;
  summary: string;
  reason: string;
  before: string;
  after: string;
  undoes: string;
  undoneBy: string;
  matchId: string;
  tournamentId: string;
}

export interface RuleReply {
  /** Absent when the request changed nothing. */
  ruling?: Ruling;
  matchId: string;
  tournamentId: string;
}

export function decodeRuling(json: unknown): Ruling {
  const { madeAt = 0, ...rest } = json as Wire<Ruling, { madeAt: string }>;
  const words = { referee: "", kind: "", summary: "", reason: "", before: "", after: "" };
  const ids = { id: "", undoes: "", undoneBy: "", matchId: "", tournamentId: "" };
  return { ...words, ...ids, ...rest, madeAt: new Date(madeAt) };
}

export function decodeRuleReply(json: unknown): RuleReply {
  const { ruling, ...rest } = json as Wire<RuleReply, { ruling: object }>;
  return { matchId: "", tournamentId: "", ...rest, ruling: ruling && decodeRuling(ruling) };
}

export function decodeRulingList(json: unknown): { rulings: Ruling[]; nextPageToken: string } {
  const { rulings = [], nextPageToken = "" } = json as { rulings?: unknown[]; nextPageToken?: string };
  return { rulings: rulings.map(decodeRuling), nextPageToken };
}
