import type { Card } from "../api/card";
import { hasPlaces } from "../match/racers";
import { isOver } from "../match/summary";

/** Whether the referee has to look at the game to settle the order. */
export function asksAboutPlaces({ match, flags }: Card): boolean {
  if (match.confirmedBy || match.state === "void" || !isOver(match)) return false;
  const doubted = flags.some(({ kind }) => kind === "photo_finish" || kind === "doubtful_place");
  return doubted || match.placeSource === "arena" || !hasPlaces(match);
}

export function ResultsHint() {
  return (
    <p class="note results-hint">
      The game shows its results for only 5 s. After that, look in the lobby's menu.
    </p>
  );
}
