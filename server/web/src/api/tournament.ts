// The calls that anybody may make for tournaments.
import { listTournamentsReplyFromJSON, type Tournament, tournamentFromJSON } from "#proto/tournament";
import { dataOf, useResource } from "./resource";
import type { Reply } from "./request";

export function tournamentUrl(id: string): string {
  return `/api/v1/tournaments/${encodeURIComponent(id)}`;
}

function askNothing(): Promise<Reply> {
  return Promise.resolve({ kind: "refused", status: 404, message: "There is no tournament." });
}

/** Without an id, it leaves the server alone. */
export function useTournament(id: string | undefined) {
  return useResource(tournamentUrl(id ?? ""), tournamentFromJSON, { ask: id ? undefined : askNothing });
}

/** Newest first. */
export function useTournaments() {
  return useResource("/api/v1/tournaments", listTournamentsReplyFromJSON);
}

/** Undefined until the server has answered. */
export function useRunningTournaments(): Tournament[] | undefined {
  const list = useTournaments();
  return list.state === "loading"
    ? undefined
    : (dataOf(list)?.tournaments ?? []).filter(({ finished }) => !finished);
}
