// What several pages read out of a tournament.
import {
  type Heat,
  Heat_State,
  type Slot,
  type Standing,
  type Tournament,
  TournamentFormat,
} from "#proto/tournament";
import { count } from "../format";
import { type Query, withQuery } from "../router";

export function publicPath(id: string, query: Query = {}): string {
  return withQuery(`/tournaments/${encodeURIComponent(id)}`, query);
}

export function deskPath(id: string, query: Query = {}): string {
  return `/referee${publicPath(id, query)}`;
}

export function sheetsPath(id: string, heat?: number): string {
  return withQuery(`${publicPath(id)}/sheets`, { heat });
}

export function heatsOf({ rounds }: Tournament): Heat[] {
  return rounds.flatMap(({ heats }) => heats);
}

export function roundOf({ rounds }: Tournament, heat: Heat) {
  return rounds.find(({ heats }) => heats.some(({ id }) => id === heat.id));
}

export function upNext(tournament: Tournament): Heat[] {
  const heats = heatsOf(tournament);
  return tournament.upNext.flatMap((id) => heats.filter((heat) => heat.id === id));
}

export function isIn({ state }: Heat, ...states: Heat_State[]): boolean {
  return states.includes(state);
}

export function isToBeRaced(heat: Heat): boolean {
  return isIn(heat, Heat_State.WAITING, Heat_State.READY, Heat_State.ARMED, Heat_State.RACING);
}

export function startersOf({ slots }: Heat): Slot[] {
  return slots.filter(({ entrantId }) => entrantId !== 0);
}

export function nextHeatOf(tournament: Tournament, entrantId: number): Heat | undefined {
  return heatsOf(tournament).find(
    (heat) => isToBeRaced(heat) && heat.slots.some((slot) => slot.entrantId === entrantId),
  );
}

/** Until then, the standings only repeat the seeding. */
export function hasResults(tournament: Tournament): boolean {
  return heatsOf(tournament).some((heat) => isIn(heat, Heat_State.CONFIRMED));
}

/** "Cup · 32 players" */
export function summaryOf({ format, entrantCount }: Tournament): string {
  return `${format === TournamentFormat.CUP ? "Cup" : "Series"} · ${count(entrantCount, "player")}`;
}

export function progressOf(tournament: Tournament): string {
  const heats = heatsOf(tournament);
  const done = heats.filter((heat) => isIn(heat, Heat_State.CONFIRMED, Heat_State.VOID));
  return `${done.length} of ${count(heats.length, "heat")} done`;
}

/** "=3" for a rank that is shared. */
export function rankAmong(standings: Standing[], { rank }: Standing): string {
  return standings.filter((other) => other.rank === rank).length > 1 ? `=${rank}` : String(rank);
}

export function inGroupsOf<T>(size: number, items: T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}
