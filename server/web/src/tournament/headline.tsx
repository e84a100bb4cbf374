import type { ComponentChildren } from "preact";
import type { Tournament } from "#proto/tournament";
import { dataOf } from "../api/resource";
import { useRunningTournaments, useTournament } from "../api/tournament";
import { Link } from "../router";
import { progressOf, publicPath, summaryOf } from "./facts";
import { Podium } from "./podium";
import { UpNext } from "./up_next";

const ON_HOME_PAGE = 2;

export function TournamentBadge({ tournament }: { tournament: Tournament }) {
  return (
    <span class="badge" data-state={tournament.finished ? "finished" : "running"}>
      {tournament.finished ? "Finished" : "Under way"}
    </span>
  );
}

/** `children` is its title. */
export function Headline(props: { tournament: Tournament; followed?: number; children: ComponentChildren }) {
  const { tournament, followed } = props;
  return (
    <section class="panel hero tournament-head" aria-label="Tournament">
      <div>
        <p class="dateline">
          <TournamentBadge tournament={tournament} /> {summaryOf(tournament)}
        </p>
        {props.children}
        <p class="facts">{progressOf(tournament)}</p>
      </div>
      {tournament.finished ? <Podium tournament={tournament} /> : <UpNext {...{ tournament, followed }} />}
    </section>
  );
}

function RunningTournament({ id }: { id: string }) {
  const tournament = dataOf(useTournament(id));
  if (!tournament) return null;
  return (
    <Headline tournament={tournament}>
      <h2>
        <Link href={publicPath(id)}>
          <bdi>{tournament.name}</bdi>
        </Link>
      </h2>
    </Headline>
  );
}

export function RunningTournaments() {
  const running = useRunningTournaments() ?? [];
  return (
    <>
      {running.slice(0, ON_HOME_PAGE).map(({ id }) => (
        <RunningTournament key={id} id={id} />
      ))}
    </>
  );
}
