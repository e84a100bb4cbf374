import type { LeaderboardRow } from "#proto/query";
import { dataOf } from "../api/resource";
import { useLeaderboard, useParties } from "../api/queries";
import { useScope } from "../filters/scope";
import { BY_POINTS, hasPoints, orderOf, rankText } from "../leaderboard/orders";
import { distinctionAmong } from "../player/options";
import { useLocation } from "../router";
import { Name } from "../ui/name";
import { Bar, Position } from "../ui/stats";

const ROWS = 20;

/** Unless the address chooses, they are those of the party that is going on, or else of all time. */
export function useScreenStandings() {
  const { query } = useLocation();
  const scope = useScope();
  const parties = useParties();
  const now = new Date();
  const current = parties?.find(({ from, until }) => (!from || from <= now) && (!until || now < until));
  const party = scope.party === "all" ? undefined : (scope.party ?? current?.id);
  const ranking = { powerup: query.get("powerup"), order: query.get("order") };
  // One more than is shown, to mark a tie in the last row.
  const board = useLeaderboard({ ...scope, ...ranking, party, pageSize: ROWS + 1 });
  return {
    title: party ? (parties?.find(({ id }) => id === party)?.name ?? party) : "All time",
    rows: parties && dataOf(board)?.rows,
    refusal: board.state === "refused" ? board.message : undefined,
  };
}

export function StandingsScene({ title, rows }: { title: string; rows: LeaderboardRow[] }) {
  const chosen = orderOf(useLocation().query.get("order"));
  const ranked = chosen !== BY_POINTS || hasPoints(rows);
  const order = ranked ? chosen : orderOf("wrecks-caused");
  const best = Math.max(...rows.map(order.size));
  return (
    <>
      <header>
        <h2>
          Standings · <bdi>{title}</bdi>
        </h2>
        <span class="clock">{order.label}</span>
      </header>
      <ol
        class={rows.length > 10 ? "board long standings" : "board standings"}
        data-half={Math.ceil(rows.length / 2)}
        aria-label="Standings"
      >
        {rows.slice(0, ROWS).map((row) => (
          <li key={row.playerId}>
            {ranked ? <Position place={row.rank} text={rankText(rows, row)} /> : <Position />}
            <Name name={row.name} detail={distinctionAmong(rows, row)} />
            <span class="figure">{order.text(row)}</span>
            <Bar value={order.size(row)} most={best} />
          </li>
        ))}
      </ol>
    </>
  );
}
