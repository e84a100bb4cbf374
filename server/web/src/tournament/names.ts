import type { Entrant, Tournament } from "#proto/tournament";
import { isolate } from "../ui/name";

/** Absent unless it takes the PC, or the seed, to tell an entrant from a namesake. */
export function distinctionOf(
  { entrants }: Tournament,
  { entrantId, name }: { entrantId: number; name: string },
) {
  if (!entrants.some((other) => other.id !== entrantId && other.name === name)) return undefined;
  return entrants.find(({ id }) => id === entrantId)?.machine || `seed ${entrantId}`;
}

export function entrantOption(tournament: Tournament, { id, name }: Pick<Entrant, "id" | "name">) {
  const detail = distinctionOf(tournament, { entrantId: id, name });
  return { value: String(id), text: detail ? `${isolate(name)} (${isolate(detail)})` : name };
}

export function isAlike(a: string, b: string): boolean {
  return a.localeCompare(b, "en", { sensitivity: "accent" }) === 0;
}
