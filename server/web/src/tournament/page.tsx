import { type Heat, type Tournament, TournamentFormat } from "#proto/tournament";
import { Choice } from "../filters/choice";
import { useReferee } from "../referee/session";
import { Link, useLocation, useTitle } from "../router";
import { isolate } from "../ui/name";
import { Panel } from "../ui/panel";
import { Bracket } from "./bracket";
import { Downloads } from "./downloads";
import { deskPath, hasResults } from "./facts";
import { Headline } from "./headline";
import { entrantOption } from "./names";
import { NextHeat } from "./next_heat";
import { Standings } from "./standings";

function matchPath({ matchId }: Heat): string | undefined {
  return matchId ? `/matches/${encodeURIComponent(matchId)}` : undefined;
}

export function TournamentPage({ tournament }: { tournament: Tournament }) {
  useTitle(isolate(tournament.name));
  const referee = useReferee();
  const chosen = useLocation().query.get("entrant");
  const entrant = tournament.entrants.find(({ id, name }) => String(id) === chosen || name === chosen);
  const followed = entrant?.id;
  const isCup = tournament.format === TournamentFormat.CUP;
  const options = tournament.entrants
    .map((one) => ({ value: String(one.id), label: entrantOption(tournament, one).text, alias: one.name }))
    .sort((a, b) => a.alias.localeCompare(b.alias));
  const standings = hasResults(tournament) && (
    <Panel key="standings" title="Standings">
      <Standings tournament={tournament} followed={followed} />
    </Panel>
  );
  return (
    <>
      <Headline tournament={tournament} followed={followed}>
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        {referee && (
          <Link class="button" href={deskPath(tournament.id)}>
            Referee it
          </Link>
        )}
      </Headline>
      <section class="panel heat-finder" aria-label="Your heat">
        <Choice label="Find your heat" parameter="entrant" none="Choose your name…" options={options} />
        <div aria-live="polite">{entrant && <NextHeat tournament={tournament} entrant={entrant} />}</div>
      </section>
      {!isCup && standings}
      <Panel key="bracket" title={isCup ? "Bracket" : "Rounds"}>
        <Bracket tournament={tournament} hrefOf={matchPath} followed={followed} />
      </Panel>
      {isCup && standings}
      <Downloads key="downloads" tournament={tournament} />
    </>
  );
}
