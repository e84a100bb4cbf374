// One sheet of paper for each heat, to fill in from the game's results screen.
import { type Heat, Heat_State, type Round, type Tournament } from "#proto/tournament";
import { endingText } from "../match/ending";
import { Link, useLocation, useTitle } from "../router";
import { isolate } from "../ui/name";
import { isIn, publicPath } from "./facts";

/** For a latecomer, or whoever stands in. */
const SPARE_ROWS = 2;

function Sheet({ tournament, round, heat }: { tournament: Tournament; round: Round; heat: Heat }) {
  const confirmed = isIn(heat, Heat_State.CONFIRMED);
  return (
    <section class="heat-sheet" aria-label={heat.name}>
      <header>
        <p>
          <bdi>{tournament.name}</bdi>
        </p>
        <h2>{heat.name}</h2>
        <p>
          {round.name !== heat.name && round.name}
          {round.advance > 0 && ` · The top ${round.advance} advance`}
          {isIn(heat, Heat_State.VOID) && " · Void"}
        </p>
      </header>
      <table>
        <thead>
          <tr>
            {["Seed", "Player", "PC", "Here", "Place", "Notes"].map((label) => (
              <th key={label} scope="col" data-label={label}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...heat.slots, ...Array<undefined>(SPARE_ROWS)].map((slot, i) => (
            <tr key={i}>
              <td>{slot?.entrantId || ""}</td>
              <td>
                <bdi class="name">{slot?.name}</bdi> <bdi class="origin">{slot?.origin}</bdi>
              </td>
              <td>
                <bdi>{tournament.entrants.find(({ id }) => id === slot?.entrantId)?.machine}</bdi>
              </td>
              <td>
                <span class="box tick" />
              </td>
              <td>
                <span class="box">{confirmed && slot?.rank}</span>
              </td>
              <td>
                {confirmed &&
                  slot &&
                  (slot.disqualified ? "Disqualified" : endingText({ ...slot, place: slot.rank }))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <footer>
        {["Route", "Time", "Referee's signature"].map((label) => (
          <p key={label}>{label}</p>
        ))}
      </footer>
    </section>
  );
}

export function Sheets({ tournament }: { tournament: Tournament }) {
  useTitle(`Heat sheets of ${isolate(tournament.name)}`);
  const only = Number(useLocation().query.get("heat"));
  const all = tournament.rounds.flatMap((round) => round.heats.map((heat) => ({ round, heat })));
  const chosen = all.filter(({ heat }) => heat.id === only);
  return (
    <>
      <header class="page-head">
        <h1>Heat sheets</h1>
        <div class="actions">
          <Link class="button" href={publicPath(tournament.id)}>
            Back to the tournament
          </Link>
          <button class="button primary" onClick={() => print()}>
            Print
          </button>
        </div>
      </header>
      <div class="heat-sheets">
        {(chosen.length > 0 ? chosen : all).map(({ round, heat }) => (
          <Sheet key={heat.id} {...{ tournament, round, heat }} />
        ))}
      </div>
    </>
  );
}
