// The cars at one instant, whether that is now or in a replay.
import type { Match, Racer } from "#proto/match";
import { inResultOrder } from "../match/racers";
import type { Frame } from "./frames";

export interface Car extends Frame {
  racer: Racer;
}

/** How many styles/colours.css has. */
const COLOURS = 20;

export function colourOf(racer: Racer): number {
  return (racer.id - 1) % COLOURS;
}

export function fieldOf(match: Match, frameOf: (racer: Racer) => Frame): Car[] {
  const last = Number.MAX_SAFE_INTEGER;
  return inResultOrder(match)
    .map((racer) => ({ racer, ...frameOf(racer) }))
    .sort((a, b) => (a.order ?? last) - (b.order ?? last));
}
