// The calls of QueryService for matches and standings. Pages know nothing of how the data is kept fresh.
import { type Match, matchFromJSON } from "#proto/match";
import {
  findingsFromJSON,
  leaderboardFromJSON,
  listAwardsReplyFromJSON,
  listMatchesReplyFromJSON,
  listPartiesReplyFromJSON,
  listRoutesReplyFromJSON,
} from "#proto/query";
import { isOver } from "../match/summary";
import { withQuery } from "../router";
import { dataOf, useResource } from "./resource";

type Text = string | null | undefined;
type Paging = { pageSize: number; pageToken?: Text };
/** Which matches count, and for how many points. */
export type Scope = { party?: Text; route?: Text; from?: Text; until?: Text; points?: Text };

/** The hits of a running race count in the totals at once, and no standingsChanged follows them. */
export const WITH_TOTALS = { racingMs: 5000 };
const LARGE_PAUSE_MS = 10_000;

/** An address has "wrecks-caused" where the API has "LEADERBOARD_ORDER_WRECKS_CAUSED". */
function enumName(prefix: string, value: Text): Text {
  return value && prefix + value.toUpperCase().replaceAll("-", "_");
}

export function useLeaderboard({
  powerup,
  order,
  ...rest
}: Paging & Scope & { powerup?: Text; order?: Text }) {
  const enums = { powerup: enumName("POWERUP_", powerup), order: enumName("LEADERBOARD_ORDER_", order) };
  return useResource(
    withQuery("/api/v1/leaderboard", { ...rest, ...enums }),
    leaderboardFromJSON,
    WITH_TOTALS,
  );
}

export function useAllPlayers() {
  return dataOf(
    useResource("/api/v1/leaderboard?pageSize=5000", leaderboardFromJSON, { pauseMs: LARGE_PAUSE_MS }),
  )?.rows;
}

export function useMatchList(request: Paging & Scope & { player?: Text }) {
  // The feed says nothing of a race until its PCs are grouped, and the newest page shows those that are starting.
  const pace = { racingMs: 2000, pollMs: request.pageToken ? undefined : 5000 };
  return useResource(withQuery("/api/v1/matches", request), listMatchesReplyFromJSON, pace);
}

export function useMatch(id: string) {
  return useResource(`/api/v1/matches/${encodeURIComponent(id)}`, matchFromJSON, {
    racingMs: 2000,
    isSettled: isOver,
  });
}

/** The same match with its replay. Read the racers from it too, as late evidence may renumber them. */
export function useReplay({ id, state, viewCount }: Match) {
  const pace = {
    pauseMs: LARGE_PAUSE_MS,
    racingMs: LARGE_PAUSE_MS,
    isSettled: isOver,
    revision: `${state} ${viewCount}`,
  };
  return useResource(`/api/v1/matches/${encodeURIComponent(id)}?replay=true`, matchFromJSON, pace);
}

export function useAwards(scope: Scope) {
  return useResource(withQuery("/api/v1/awards", scope), listAwardsReplyFromJSON, WITH_TOTALS);
}

export function useParties() {
  return dataOf(useResource("/api/v1/parties", listPartiesReplyFromJSON))?.parties;
}

/** `party` is an id or a name, as in a request. */
export function usePartyName(party: Text): string {
  const parties = useParties();
  return party ? (parties?.find(({ id }) => id === party)?.name ?? party) : "All time";
}

export function useRoutes() {
  return dataOf(useResource("/api/v1/routes", listRoutesReplyFromJSON))?.routes;
}

export function useFindings(scope: Scope) {
  return useResource(withQuery("/api/v1/findings", scope), findingsFromJSON);
}
