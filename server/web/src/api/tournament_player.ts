// GetPlayer for a player's own page, which shows their next heats too.
import { withQuery } from "../router";
import { decodePlayer } from "./decode_history";
import { usePoll } from "./poll";
import type { Scope } from "./queries";
import { request } from "./request";
import type { HeatRef } from "./types";

function decode(json: unknown) {
  return { ...decodePlayer(json), nextHeats: (json as { nextHeats?: HeatRef[] }).nextHeats ?? [] };
}

export function usePlayerWithHeats(id: string, scope: Scope) {
  const url = withQuery(`/api/v1/players/${encodeURIComponent(id)}`, scope);
  return usePoll(`heats of ${url}`, decode, { ask: () => request(url) });
}
