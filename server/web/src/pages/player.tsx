import type { LeaderboardRow } from "#proto/query";
import { type Player, usePlayer } from "../api/player";
import type { Scope } from "../api/queries";
import { isNarrowed, NothingPasses, ScopeFilters, useScope } from "../filters/scope";
import { number, ordinal } from "../format";
import { ratingText } from "../leaderboard/rating";
import { HeadToHead } from "../player/head_to_head";
import { RatingChart } from "../player/rating_chart";
import { BestLaps, Powerups, Results, Rivals } from "../player/tables";
import { useTitle } from "../router";
import { PlayersHeat, RosterSearch } from "../tournament/players_heat";
import { isolate, Name } from "../ui/name";
import { Loaded } from "../ui/states";
import { NotFoundPage } from "./not_found";

/** The page is asked for after every result, so it must not grow with a career. */
const LATEST_RACES = 200;

function Card({ standing }: { standing: LeaderboardRow }) {
  useTitle(isolate(standing.name));
  const figures = {
    Rank: standing.rank > 0 ? ordinal(standing.rank) : "–",
    Points: number(standing.points),
    Rating: ratingText(standing.rating),
    Races: number(standing.races),
    Wins: number(standing.wins),
    Podiums: number(standing.podiums),
  };
  return (
    <header class="panel hero player-card">
      <h1>
        <Name name={standing.name} detail={standing.machine} />
      </h1>
      <dl>
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

function Record({ player, scope }: { player: Player; scope: Scope }) {
  if (player.results.length === 0) return <NothingPasses />;
  return (
    <>
      <div class="halves">
        <RatingChart results={player.results} races={player.standing.races} />
        <HeadToHead player={player} />
      </div>
      <Powerups player={player} />
      <BestLaps player={player} />
      <Results player={player} scope={scope} />
      <Rivals player={player} />
    </>
  );
}

export function PlayerPage({ id }: { id: string }) {
  const scope = useScope();
  const player = usePlayer(id, { ...scope, latest: LATEST_RACES });
  // With filters, what was not found may be the party or the route.
  if (player.state === "refused" && player.status === 404 && !isNarrowed(scope))
    return <RosterSearch name={id} otherwise={<NotFoundPage what="player" />} />;
  return (
    <>
      {player.state === "ready" && <Card standing={player.data.standing} />}
      {player.state === "ready" &&
        player.data.nextHeats.map((heat) => (
          <PlayersHeat key={heat.tournamentId} heat={heat} player={player.data.standing} />
        ))}
      <ScopeFilters key="filters" />
      <Loaded resource={player}>{(data) => <Record player={data} scope={scope} />}</Loaded>
    </>
  );
}
