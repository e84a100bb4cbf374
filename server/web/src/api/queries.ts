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
import { withQuery } from "../router";
import { dataOf, usePoll } from "./poll";

type Text = string | null | undefined;
type Paging = { pageSize: number; pageToken?: Text };
/** Which matches count, and for how many points. */
export type Scope = { party?: Text; route?: Text; from?: Text; until?: Text; points?: Text };

/** For what is large, or seldom changes. */
const SLOWLY = { intervalMs: 10_000 };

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
  return usePoll(withQuery("/api/v1/leaderboard", { ...rest, ...enums }), leaderboardFromJSON);
}

export function useAllPlayers() {
  return dataOf(usePoll("/api/v1/leaderboard?pageSize=5000", leaderboardFromJSON, SLOWLY))?.rows;
}

export function useMatchList(request: Paging & Scope & { player?: Text }) {
  return usePoll(withQuery("/api/v1/matches", request), listMatchesReplyFromJSON);
}

export function useMatch(id: string) {
  return usePoll(`/api/v1/matches/${encodeURIComponent(id)}`, matchFromJSON);
}

/** The same match with its replay. Read the racers from it too, as late evidence may renumber them. */
export function useReplay({ id, state, viewCount }: Match) {
  const pace = { ...SLOWLY, revision: `${state} ${viewCount}` };
  return usePoll(`/api/v1/matches/${encodeURIComponent(id)}?replay=true`, matchFromJSON, pace);
}

export function useAwards(scope: Scope) {
  return usePoll(withQuery("/api/v1/awards", scope), listAwardsReplyFromJSON);
}

export function useParties() {
  return dataOf(usePoll("/api/v1/parties", listPartiesReplyFromJSON, SLOWLY))?.parties;
}

/** `party` is an id or a name, as in a request. */
export function usePartyName(party: Text): string {
  const parties = useParties();
  return party ? (parties?.find(({ id }) => id === party)?.name ?? party) : "All time";
}

export function useRoutes() {
  return dataOf(usePoll("/api/v1/routes", listRoutesReplyFromJSON, SLOWLY))?.routes;
}

export function useFindings(scope: Scope) {
  return usePoll(withQuery("/api/v1/findings", scope), findingsFromJSON);
}
