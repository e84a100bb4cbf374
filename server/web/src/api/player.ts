// One player's record.
import {
  type LeaderboardRow,
  leaderboardRowFromJSON,
  type Player as PlayerMessage,
  playerFromJSON,
} from "#proto/query";
import { withQuery } from "../router";
import { type Scope, WITH_TOTALS } from "./queries";
import { useResource } from "./resource";

export type Player = PlayerMessage & { standing: LeaderboardRow };

/** The server never sends a player without their standing, though protobuf would allow one. */
function readPlayer(json: unknown): Player {
  const player = playerFromJSON(json);
  return { ...player, standing: player.standing ?? leaderboardRowFromJSON({}) };
}

/** With `latest`, it lists only so many results. */
export function usePlayer(id: string, query: Scope & { latest?: number }) {
  return useResource(withQuery(`/api/v1/players/${encodeURIComponent(id)}`, query), readPlayer, WITH_TOTALS);
}
