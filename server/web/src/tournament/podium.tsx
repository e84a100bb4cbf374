import { type Standing, type Tournament, TournamentFormat } from "#proto/tournament";
import { count } from "../format";
import { Name } from "../ui/name";
import { rankAmong } from "./facts";

/** A final that was void, or that somebody did not finish, gives them no medal. */
export function medallists({ format, finished, standings }: Tournament): Standing[] {
  const earned = ({ results }: Standing) =>
    (format === TournamentFormat.CUP ? results.slice(-1) : results).some(
      ({ counted, rank }) => counted && rank !== undefined,
    );
  return finished ? standings.filter((standing) => standing.rank <= 3 && earned(standing)) : [];
}

export function Podium({ tournament }: { tournament: Tournament }) {
  const best = medallists(tournament);
  if (best.length === 0) return <p class="awaited">It ended without a winner.</p>;
  return (
    <ol class="podium" aria-label="Podium">
      {best.map((standing) => (
        <li key={standing.entrantId} data-place={standing.rank}>
          <Name name={standing.name} />
          {tournament.format === TournamentFormat.SERIES && (
            <span class="remark">{count(standing.points, "point")}</span>
          )}
          <b class="step">{rankAmong(tournament.standings, standing)}</b>
        </li>
      ))}
    </ol>
  );
}
