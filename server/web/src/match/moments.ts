// Hits and collisions as one list, and the filters on it.
import { type Hit, type Match, Powerup } from "#proto/match";
import { type Cause, causeOf } from "../ui/powerup";

export interface Moment {
  key: string;
  atMs: number;
  cause: Cause;
  victim?: number;
  /** Absent for a collision. */
  hit?: Hit;
}

export interface Filter {
  racer?: number;
  cause?: Cause;
  selfUse: boolean;
}

export function isSelfUse(hit: Hit): boolean {
  return (
    hit.powerup === Powerup.NITRO ||
    hit.powerup === Powerup.REPAIR ||
    (hit.firer !== undefined && hit.firer === hit.victim)
  );
}

export function hitMoments(hits: Hit[]): Moment[] {
  return hits.map((hit, i) => ({
    key: `hit ${i}`,
    atMs: hit.atMs,
    cause: causeOf(hit.powerup),
    victim: hit.victim,
    hit,
  }));
}

/** Oldest first, so that a running race grows below the reader and moves nothing. */
export function allMoments(match: Match): Moment[] {
  const collisions = match.wrecks
    .filter((wreck) => wreck.by === undefined && !wreck.byOpenSeat)
    .map(({ atMs, victim }, i): Moment => ({ key: `collision ${i}`, atMs, cause: "collision", victim }));
  return [...hitMoments(match.hits), ...collisions].sort((a, b) => a.atMs - b.atMs);
}

export function passes({ cause, victim, hit }: Moment, filter: Filter): boolean {
  if (filter.racer !== undefined && victim !== filter.racer && hit?.firer !== filter.racer) return false;
  if (filter.cause !== undefined && cause !== filter.cause) return false;
  // Every wreck in the result should be found here, even one on the car's own Mine.
  if (!hit || !isSelfUse(hit) || hit.wrecked) return true;
  // These two have no other use, so choosing one asks for it.
  return filter.selfUse || filter.cause === "nitro" || filter.cause === "repair";
}
