// A tournament that is being set up. It outlives the page, so that a stray tap or an ended session loses no roster.
import { TournamentFormat } from "#proto/tournament";
import { Store } from "../../store";
import { isAlike } from "../names";
import type { Entry } from "./parse_roster";

export interface RosterEntry extends Entry {
  key: string;
  playerId?: string;
}

export interface Draft {
  name: string;
  format: TournamentFormat;
  byRating: boolean;
  heatSize: string;
  advance: string;
  rounds: string;
  points: string;
  dropWorst: string;
  roster: RosterEntry[];
  /** Names that are typed, and not yet on the roster. */
  typed: string;
}

export const BLANK: Draft = {
  name: "",
  format: TournamentFormat.CUP,
  byRating: false,
  heatSize: "20",
  advance: "",
  rounds: "3",
  points: "",
  dropWorst: "0",
  roster: [],
  typed: "",
};

export const draft = new Store(BLANK);

export function changeDraft(change: Partial<Draft>) {
  draft.set({ ...draft.value, ...change });
}

/** Namesakes are two people only when their PCs, or the players that they were picked as, differ. */
export function isSame(a: Omit<RosterEntry, "key">, b: Omit<RosterEntry, "key">): boolean {
  if (a.playerId && b.playerId) return a.playerId === b.playerId;
  return isAlike(a.name, b.name) && (!a.machine || !b.machine || a.machine === b.machine);
}

let lastKey = 0;

/** Returns the names that it left out because they are there already. */
export function addToRoster(entries: Omit<RosterEntry, "key">[]): string[] {
  const roster = [...draft.value.roster];
  const repeated = [];
  for (const entry of entries) {
    if (roster.some((other) => isSame(other, entry))) repeated.push(entry.name);
    else roster.push({ ...entry, key: String(++lastKey) });
  }
  changeDraft({ roster });
  return repeated;
}
