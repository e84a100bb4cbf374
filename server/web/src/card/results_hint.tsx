import { Flag_Kind, MatchState, PlaceSource } from "#proto/match";
import type { Card } from "../api/card";
import { hasPlaces } from "../match/racers";
import { isOver } from "../match/summary";

/** Whether the referee has to look at the game to settle the order. */
export function asksAboutPlaces({ match }: Card): boolean {
  if (match.confirmedBy || match.state === MatchState.VOID || !isOver(match)) return false;
  const doubted = match.flags.some(
    ({ kind }) => kind === Flag_Kind.PHOTO_FINISH || kind === Flag_Kind.DOUBTFUL_PLACE,
  );
  return doubted || match.placeSource === PlaceSource.ARENA || !hasPlaces(match);
}

export function ResultsHint() {
  return (
    <p class="note results-hint">
      The game shows its results for only 5 s. After that, look in the lobby's menu.
    </p>
  );
}
