import { type Card as CardMessage, cardFromJSON } from "#proto/desk";
import { type Match, matchFromJSON } from "#proto/match";

export type Card = CardMessage & { match: Match };

/** The server never sends a card without its match, though protobuf would allow one. */
export function readCard(json: unknown): Card {
  const card = cardFromJSON(json);
  return { ...card, match: card.match ?? matchFromJSON({}) };
}
