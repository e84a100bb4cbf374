import { useMatchList } from "../api/queries";
import { MatchRows } from "../matches/match_rows";
import { Link, useLocation, useTitle } from "../router";
import { Pager } from "../ui/pager";
import { Loaded, NoRaces } from "../ui/states";

const PAGE_SIZE = 20;

export function RacesPage() {
  useTitle("Referee's desk");
  const list = useMatchList({ pageSize: PAGE_SIZE, pageToken: useLocation().query.get("page") });
  return (
    <>
      <header class="page-head">
        <h1>Latest races</h1>
        <Link class="button" href="/referee/enter">
          Enter a result
        </Link>
      </header>
      <Loaded resource={list}>
        {({ matches, nextPageToken }) => (
          <>
            {matches.length === 0 ? (
              <NoRaces />
            ) : (
              <div class="panel headless">
                <MatchRows matches={matches} forReferee />
              </div>
            )}
            <Pager nextPageToken={nextPageToken} first="Newest races" next="Older races" />
          </>
        )}
      </Loaded>
    </>
  );
}
