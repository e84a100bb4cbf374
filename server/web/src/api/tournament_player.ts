// GetPlayer for a player's own page, which shows their next heats too.
import { withQuery } from "../router";
import { decodePlayer } from "./decode_history";
import { usePoll } from "./poll";
import type { Scope } from "./queries";
import { request } from "./request";
import type { HeatRef } from "./types";

/** The page is asked for again and again, so it must not grow with a career. */
const LATEST_RACES = 200;

function decode(json: unknown) {
  return { ...decodePlayer(json), nextHeats: (json as { nextHeats?: HeatRef[] }).nextHeats ?? [] };
}

export function usePlayerWithHeats(id: string, scope: Scope) {
  const url = withQuery(`/api/v1/players/${encodeURIComponent(id)}`, { ...scope, latest: LATEST_RACES });
  return usePoll(`heats of ${url}`, decode, { ask: () => request(url) });
}
