import { type Standing, type Standing_Result, type Tournament, TournamentFormat } from "#proto/tournament";
import { count, number, ordinal } from "../format";
import { endingText } from "../match/ending";
import { PlayerLink } from "../ui/name";
import { Position } from "../ui/stats";
import { rankAmong } from "./facts";
import { distinctionOf } from "./names";

export function placeText({ counted, disqualified, rank, heatId, ending }: Standing_Result): string {
  if (!counted || heatId === 0) return "–";
  if (disqualified) return "DSQ";
  const words = endingText({ ending, place: rank });
  if (rank === undefined) return words || "DNF";
  return words ? `${ordinal(rank)}, ${words.toLowerCase()}` : ordinal(rank);
}

/** Nobody in a cup has earned a medal before its final. */
export function Rank({ tournament, row }: { tournament: Tournament; row: Standing }) {
  const medal = tournament.finished || tournament.format === TournamentFormat.SERIES ? row.rank : undefined;
  return <Position place={medal} text={rankAmong(tournament.standings, row)} />;
}

function ResultCell({ round, result, scored }: { round: string; result?: Standing_Result; scored: boolean }) {
  if (!result?.counted)
    return (
      <td class="result zero" data-label={round}>
        –
      </td>
    );
  if (!scored)
    return (
      <td class="result" data-label={round}>
        {placeText(result)}
      </td>
    );
  return (
    <td class="result" data-label={round}>
      {result.dropped ? (
        <s title="Dropped">
          {number(result.points)}
          <span class="unseen"> dropped</span>
        </s>
      ) : (
        number(result.points)
      )}{" "}
      <small>{placeText(result)}</small>
    </td>
  );
}

function rulesOf({ format, points, dropWorst }: Tournament): string {
  if (format === TournamentFormat.CUP)
    return "By the furthest round, then the place in it, then the places in earlier rounds, then the seed.";
  const worst = dropWorst === 1 ? "worst result is" : `${dropWorst} worst results are`;
  const drops = dropWorst > 0 ? ` Each player's ${worst} dropped.` : "";
  return `Points by place: ${points.map(number).join(", ")}.${drops}`;
}

export function Standings({ tournament, followed }: { tournament: Tournament; followed?: number }) {
  const { standings, rounds, entrants } = tournament;
  const scored = tournament.format === TournamentFormat.SERIES;
  return (
    <>
      <p class="note">{rulesOf(tournament)} Only confirmed heats count.</p>
      <div class="scroller placings-scroller" tabIndex={0} role="group" aria-label="Table of standings">
        <table class="placings" aria-label="Standings">
          <thead>
            <tr>
              <th scope="col" class="rank">
                Rank
              </th>
              <th scope="col">Player</th>
              {scored && (
                <th scope="col" class="total">
                  Points
                </th>
              )}
              {rounds.map(({ name }) => (
                <th key={name} scope="col" class="result">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map((row) => (
              <tr key={row.entrantId} aria-current={row.entrantId === followed || undefined}>
                <td class="rank">
                  <Rank tournament={tournament} row={row} />
                </td>
                <th scope="row">
                  <PlayerLink player={{ ...row, machine: distinctionOf(tournament, row) }} />
                  {entrants.some(({ id, withdrawn }) => id === row.entrantId && withdrawn) && (
                    <span class="badge">Withdrawn</span>
                  )}
                  {row.tieBreak && <bdi class="tie-break">{row.tieBreak}</bdi>}
                  {row.penaltyPoints > 0 && (
                    <span class="tie-break doubt">After {count(row.penaltyPoints, "penalty point")}.</span>
                  )}
                </th>
                {scored && <td class="total">{number(row.points)}</td>}
                {rounds.map(({ name }, i) => (
                  <ResultCell key={name} round={name} result={row.results[i]} scored={scored} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
