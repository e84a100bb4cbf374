// The rounds from left to right. A large round takes several columns, so that a whole cup is seen at once.
import { type Heat, type Round, type Tournament, TournamentFormat } from "#proto/tournament";
import { wordOf } from "../api/enums";
import { heatsOf, inGroupsOf } from "./facts";
import { HeatBox } from "./heat_box";

/** What a projector has room for, in lines of names. */
const COLUMN_LINES = 23;
/** A heat's heading, and the gap below it. */
const FRAME_LINES = 1.5;

export interface Column {
  round: Round;
  heats: Heat[];
}

export function linesOf(heats: Heat[]): number {
  return heats.reduce(
    (sum, heat) => sum + heat.slots.length + FRAME_LINES + Number(heat.advancingOverridden),
    0,
  );
}

export function columnsOf(tournament: Tournament): Column[] {
  const tallest = Math.max(...heatsOf(tournament).map((heat) => linesOf([heat])));
  const most = Math.max(1, Math.floor(COLUMN_LINES / tallest));
  return tournament.rounds.flatMap((round) => {
    const evenly = Math.ceil(round.heats.length / Math.ceil(round.heats.length / most));
    return inGroupsOf(evenly, round.heats).map((heats) => ({ round, heats }));
  });
}

interface Props {
  tournament: Tournament;
  columns?: Column[];
  hrefOf?: (heat: Heat) => string | undefined;
  followed?: number;
}

export function Bracket({ tournament, columns = columnsOf(tournament), hrefOf, followed }: Props) {
  return (
    <div class={`bracket ${wordOf(TournamentFormat, tournament.format)}`}>
      {columns.map(({ round, heats }, i) => {
        // A heat that is its whole round needs no second heading, but for the final.
        const opens =
          columns[i - 1]?.round !== round &&
          (tournament.format === TournamentFormat.CUP || round.heats.length > 1);
        return (
          <div key={heats[0]?.id} class={opens ? "stage-column opens" : "stage-column"}>
            {opens && (
              <h3>
                {round.name} {round.advance > 0 && <small>Top {round.advance} advance</small>}
              </h3>
            )}
            <div class="heats">
              {heats.map((heat) => (
                <HeatBox key={heat.id} {...{ tournament, heat, followed }} href={hrefOf?.(heat)} />
              ))}
            </div>
          </div>
        );
      })}
    </div>
  );
}
