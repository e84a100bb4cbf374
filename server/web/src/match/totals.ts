import { type Totals, totalsFromJSON } from "#proto/match";

const NO_TOTALS = totalsFromJSON({});

/** The server may leave out totals that are all zero. */
export function totalsOf({ totals = NO_TOTALS }: { totals?: Totals }): Totals {
  return totals;
}
