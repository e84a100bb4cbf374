// Whether the players of a heat are at their PCs (GetGrid of referee.proto).
import { useCall } from "../referee/session";
import { dataOf } from "./poll";
import { enumValue, type Wire } from "./wire";

export const PRESENCES = ["ready", "missing", "without_agent"] as const;
export type Presence = (typeof PRESENCES)[number];

export interface Starter {
  entrantId: number;
  machine: string;
  presence?: Presence;
  detail: string;
}

function decodeGrid(json: unknown): Starter[] {
  const { starters = [] } = json as { starters?: Wire<Starter, { presence: string }>[] };
  return starters.map(({ entrantId = 0, machine = "", detail = "", presence }) => ({
    entrantId,
    machine,
    detail,
    presence: enumValue(PRESENCES, "PRESENCE_", presence),
  }));
}

export function useGrid(tournament: string, heat: number) {
  return dataOf(useCall("GetGrid", { tournament, heat }, decodeGrid));
}
