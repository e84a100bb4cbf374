import { type Seat, type View, View_Exclusion } from "#proto/match";

/** Rulings name a view by this key, and a seat belongs to the view with the same key. */
export function viewKey({ streamId, startSeq }: View | Seat): string {
  return `${streamId}-${startSeq}`;
}

export function isExcluded({ exclusion }: View): boolean {
  return exclusion !== View_Exclusion.UNSPECIFIED;
}
