// A referee rules on the card that they see, so it changes only when they know of it.
import { useLayoutEffect, useState } from "preact/hooks";
import type { RulingEntry } from "#proto/desk";
import { type Card, readCard } from "../api/card";
import { changes, dataOf, type Resource } from "../api/resource";
import { isOver } from "../match/summary";
import { conflicts } from "../referee/rule";
import { useCall, useReferee } from "../referee/session";
import { useStore } from "../store";

/** Late evidence can raise a flag on an older race without a word from the feed, so a card is polled. */
const POLL_MS = 3000;

export interface News {
  /** Empty when it was evidence that changed the card. */
  rulings: RulingEntry[];
  /** The referee's own ruling was refused for it, and the new card is on show. Otherwise that is held back. */
  refused: boolean;
}

interface Held {
  card: Card;
  /** How this tab's counts of changes and conflicts stood when the card was taken. */
  change: number;
  conflict: number;
  refusedFor?: RulingEntry[];
}

function rulingsSince(old: Card, fresh: Card): RulingEntry[] {
  return fresh.rulings.filter(({ id }) => !old.rulings.some((seen) => seen.id === id));
}

/** `stopEditing` is called when a card replaces the one on which an edit began; racers may be renumbered. */
export function useHeldCard(matchId: string, editing: boolean, stopEditing: () => void) {
  const you = useReferee();
  const change = useStore(changes);
  const conflict = useStore(conflicts);
  const latest = useCall("GetCard", { matchId }, readCard, {
    pollMs: POLL_MS,
    revision: `${conflict}`,
  });
  const fresh = dataOf(latest);
  const [held, setHeld] = useState<Held>();

  useLayoutEffect(() => {
    if (!fresh || fresh === held?.card) return;
    const taken = { card: fresh, change, conflict };
    if (!held || fresh.version === held.card.version) {
      setHeld({ ...taken, refusedFor: held?.refusedFor });
    } else if (conflict !== held.conflict) {
      stopEditing();
      setHeld({ ...taken, refusedFor: rulingsSince(held.card, fresh) });
    } else {
      const expected = change !== held.change || !isOver(held.card.match);
      const byOthers = rulingsSince(held.card, fresh).some(({ referee }) => referee !== you);
      if (expected && !byOthers && !editing) setHeld(taken);
    }
  }, [fresh, held, change, conflict, editing, stopEditing, you]);

  let news: News | undefined = held?.refusedFor && { rulings: held.refusedFor, refused: true };
  if (held && fresh && fresh.version !== held.card.version)
    news = { rulings: rulingsSince(held.card, fresh), refused: false };
  const acknowledge = () => {
    if (!news?.refused) stopEditing();
    if (fresh) setHeld({ card: fresh, change, conflict });
  };
  const card: Resource<Card> =
    held && latest.state !== "refused" ? { state: "ready", data: held.card } : latest;
  return { card, news, acknowledge };
}
