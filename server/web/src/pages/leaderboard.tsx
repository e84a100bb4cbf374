import { useLeaderboard } from "../api/queries";
import { Choice } from "../filters/choice";
import { isNarrowed, NothingPasses, ScopeFilters, useScope } from "../filters/scope";
import { orderOf, OTHER_ORDERS } from "../leaderboard/orders";
import { PointsForm } from "../leaderboard/points_form";
import { RATING_MEANING } from "../leaderboard/rating";
import { Standings } from "../leaderboard/standings";
import { useLocation, useTitle } from "../router";
import { Pager } from "../ui/pager";
import { ATTACKS, causeLabel, CauseTag } from "../ui/powerup";
import { Loaded, NoRaces } from "../ui/states";

const PAGE_SIZE = 200;
const POWERUP_OPTIONS = ATTACKS.map((value) => ({ value, label: causeLabel(value) }));

export function LeaderboardPage() {
  useTitle("Leaderboard");
  const { query } = useLocation();
  const scope = useScope();
  const pageToken = query.get("page");
  const ranking = { powerup: query.get("powerup"), order: query.get("order") };
  const board = useLeaderboard({ ...scope, ...ranking, pageToken, pageSize: PAGE_SIZE });
  const powerup = ATTACKS.find((attack) => attack === ranking.powerup);
  return (
    <>
      <header class="page-head">
        <h1>Leaderboard</h1>
        <PointsForm points={scope.points ?? ""} />
      </header>
      <ScopeFilters>
        <Choice label="Powerup" parameter="powerup" none="All powerups" options={POWERUP_OPTIONS} />
        <Choice
          label="Order"
          parameter="order"
          none="Points"
          options={OTHER_ORDERS.filter(({ value }) => value !== "best-lap" || scope.route)}
        />
      </ScopeFilters>
      <Loaded resource={board}>
        {({ rows, points: table, nextPageToken }) => {
          if (rows.length === 0 && !pageToken) return isNarrowed(scope) ? <NothingPasses /> : <NoRaces />;
          return (
            <>
              <div class="panel">
                {powerup && (
                  <p class="note">
                    Hits, damage, wrecks and blocks count only <CauseTag cause={powerup} />.
                  </p>
                )}
                {rows.length > 0 ? (
                  <Standings rows={rows} scope={scope} order={orderOf(ranking.order)} />
                ) : (
                  <p class="note">There are no more players.</p>
                )}
              </div>
              <p class="facts">
                Points by place: {table.join(", ")}. Equal points rank by most wins, then most 2nd places, and
                so on. Hits are attacks on another car, shielded ones included. {RATING_MEANING}
              </p>
              <Pager nextPageToken={nextPageToken} first="Top players" next="More players" />
            </>
          );
        }}
      </Loaded>
    </>
  );
}
