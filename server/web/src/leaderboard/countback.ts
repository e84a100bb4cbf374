import type { LeaderboardRow } from "#proto/query";
import { ordinal } from "../format";

/** Why `row` ranks above the row below it, when their points do not say. */
export function explainCountback(row: LeaderboardRow, below: LeaderboardRow | undefined): string | undefined {
  if (below?.points !== row.points || below.rank === row.rank) return undefined;
  const index = row.placeCounts.findIndex((times, place) => times !== (below.placeCounts[place] ?? 0));
  if (index < 0) return undefined;
  const places = index === 0 ? "wins" : `${ordinal(index + 1)} places`;
  return `Ahead on ${places}, ${row.placeCounts[index] ?? 0} to ${below.placeCounts[index] ?? 0}`;
}
