// A tournament on the projector: who is up next or the podium, the bracket, and the standings.
import type { ComponentChildren } from "preact";
import { Heat_State, type Standing, type Tournament, TournamentFormat } from "#proto/tournament";
import { wordOf } from "../api/enums";
import { dataOf } from "../api/resource";
import { useTournament, useTournaments } from "../api/tournament";
import { number } from "../format";
import { Bracket, type Column, columnsOf, linesOf } from "../tournament/bracket";
import { hasResults, heatsOf, inGroupsOf, isIn, progressOf, upNext } from "../tournament/facts";
import { distinctionOf } from "../tournament/names";
import { Podium } from "../tournament/podium";
import { placeText, Rank } from "../tournament/standings";
import { UpNext } from "../tournament/up_next";
import { Name } from "../ui/name";
import type { Scene } from "./rotation";

const COLUMNS = 5;
const ROWS = 32;
/** How long a finished tournament stays in the rotation, from the start of its last heat. */
const AFTERGLOW_MS = 2 * 3600 * 1000;

export const TOURNAMENT_SHOWS = ["tournament", "next", "bracket", "tournament-standings"];

/** The one that the address names. Otherwise the newest, which may have a podium to show, and the newest under way. */
export function useScreenTournaments(named: string | null) {
  const list = dataOf(useTournaments())?.tournaments ?? [];
  const unnamed = named ? [] : [list[0], list.find(({ finished }) => !finished)];
  const [firstId, secondId] = new Set(unnamed.map((tournament) => tournament?.id));
  const chosenId = named === "none" ? undefined : named || undefined;
  const first = useTournament(chosenId ?? firstId);
  const second = useTournament(secondId);
  return {
    tournaments: [first, second].flatMap((resource) => dataOf(resource) ?? []),
    missing: chosenId && first.state === "refused" ? first.message : undefined,
  };
}

export function isTopical(tournament: Tournament): boolean {
  const starts = heatsOf(tournament).map(({ startedAt = tournament.createdAt }) => startedAt?.getTime() ?? 0);
  return !tournament.finished || Date.now() - Math.max(...starts) < AFTERGLOW_MS;
}

function Frame(props: { tournament: Tournament; title: string; children: ComponentChildren }) {
  return (
    <>
      <header>
        <h2>
          <bdi>{props.tournament.name}</bdi>
        </h2>
        <span class="clock">{props.title}</span>
      </header>
      {props.children}
    </>
  );
}

function BracketPage({ tournament, columns }: { tournament: Tournament; columns: Column[] }) {
  const lines = Math.max(...columns.map(({ heats }) => linesOf(heats)));
  return (
    <div
      class="bracket-scene"
      data-fit={lines > 19 ? "tight" : lines > 12 || columns.length > 3 ? "close" : "roomy"}
    >
      <Bracket tournament={tournament} columns={columns} />
    </div>
  );
}

function figureOf({ format }: Tournament, { points, reached, results }: Standing): string {
  if (format === TournamentFormat.SERIES) return number(points);
  const last = results.filter(({ heatId }) => heatId !== 0).at(-1);
  return last?.counted ? `${reached} · ${placeText(last)}` : reached;
}

function StandingsPage({ tournament, rows }: { tournament: Tournament; rows: Standing[] }) {
  const halves = inGroupsOf(rows.length > 10 ? Math.ceil(rows.length / 2) : rows.length, rows);
  return (
    <div
      class={`placings-scene ${wordOf(TournamentFormat, tournament.format)}`}
      data-fit={rows.length > 20 ? "tight" : "roomy"}
    >
      {halves.map((half, i) => (
        <ol key={i} aria-label="Standings">
          {half.map((row) => (
            <li key={row.entrantId}>
              <Rank tournament={tournament} row={row} />
              <Name name={row.name} detail={distinctionOf(tournament, row)} />
              <bdi class="tie-break">{row.tieBreak}</bdi>
              <span class="showing">{figureOf(tournament, row)}</span>
            </li>
          ))}
        </ol>
      ))}
    </div>
  );
}

/** A long series shows only the page with its next heat, or its last page. */
function bracketPages(tournament: Tournament): Column[][] {
  const columns = columnsOf(tournament);
  const pages = inGroupsOf(Math.ceil(columns.length / Math.ceil(columns.length / COLUMNS)), columns);
  if (tournament.format === TournamentFormat.CUP) return pages;
  const next = tournament.upNext[0];
  const current = pages.filter((page) => page.some(({ heats }) => heats.some(({ id }) => id === next)));
  return current.length > 0 ? current : pages.slice(-1);
}

/** `show` is one of TOURNAMENT_SHOWS, or anything else for all of them. */
export function tournamentScenes(tournament: Tournament, show: string): Scene[] {
  const scene = (key: string, title: string, body: ComponentChildren): Scene => ({
    key: `${tournament.id} ${key}`,
    view: <Frame {...{ tournament, title }}>{body}</Frame>,
  });
  const armed = upNext(tournament).find((heat) => isIn(heat, Heat_State.ARMED));
  const next = tournament.finished
    ? { ...scene("podium", "Podium", <Podium tournament={tournament} />), urgent: true }
    : {
        ...scene(`next ${armed?.id ?? ""}`, progressOf(tournament), <UpNext tournament={tournament} />),
        urgent: !!armed,
      };
  const bracket = bracketPages(tournament).map((columns, i) =>
    scene(
      `bracket ${i}`,
      tournament.format === TournamentFormat.CUP ? "Bracket" : "Rounds",
      <BracketPage {...{ tournament, columns }} />,
    ),
  );
  const standings = inGroupsOf(ROWS, tournament.standings).map((rows, i) =>
    scene(`placings ${i}`, "Standings", <StandingsPage {...{ tournament, rows }} />),
  );
  if (show === "next") return [next];
  if (show === "bracket") return bracket;
  if (show === "tournament-standings") return standings;
  return [next, ...bracket, ...(hasResults(tournament) ? standings : [])];
}
