// One player's record.
import {
  type LeaderboardRow,
  leaderboardRowFromJSON,
  type Player as PlayerMessage,
  playerFromJSON,
} from "#proto/query";
import { withQuery } from "../router";
import { usePoll } from "./poll";
import type { Scope } from "./queries";

export type Player = PlayerMessage & { standing: LeaderboardRow };

/** The server never sends a player without their standing, though protobuf would allow one. */
function readPlayer(json: unknown): Player {
  const player = playerFromJSON(json);
  return { ...player, standing: player.standing ?? leaderboardRowFromJSON({}) };
}

/** With `latest`, it lists only so many results. */
export function usePlayer(id: string, query: Scope & { latest?: number }) {
  return usePoll(withQuery(`/api/v1/players/${encodeURIComponent(id)}`, query), readPlayer);
}
