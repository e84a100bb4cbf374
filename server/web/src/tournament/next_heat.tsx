// Tells one player where they race next.
import { type Entrant, type Heat, Heat_State, type Tournament } from "#proto/tournament";
import { count, ordinal } from "../format";
import { Name } from "../ui/name";
import { heatsOf, isIn, isToBeRaced, nextHeatOf } from "./facts";
import { LineUp } from "./up_next";

function waitFor(tournament: Tournament, heat: Heat): string {
  if (isIn(heat, Heat_State.RACING)) return "It is on track now.";
  if (isIn(heat, Heat_State.ARMED)) return "It is on the grid now.";
  const before = heatsOf(tournament).filter((other) => other.id < heat.id && isToBeRaced(other)).length;
  return before === 0 ? "It is up next." : `It comes after ${count(before, "other heat")}.`;
}

function withoutHeat(tournament: Tournament, entrant: Entrant): string {
  const standing = tournament.standings.find(({ entrantId }) => entrantId === entrant.id);
  if (entrant.withdrawn) return "was taken out.";
  if (tournament.finished && standing) return `finished ${ordinal(standing.rank)}.`;
  const last = heatsOf(tournament)
    .filter(({ slots }) => slots.some(({ entrantId }) => entrantId === entrant.id))
    .at(-1);
  if (last && isIn(last, Heat_State.RACED)) return `is waiting for a referee to confirm ${last.name}.`;
  if (last?.slots.some(({ entrantId, advances }) => entrantId === entrant.id && advances))
    return `is through from ${last.name}, and waits for the rest of that round.`;
  return "has no heat left to race.";
}

export function NextHeat({ tournament, entrant }: { tournament: Tournament; entrant: Entrant }) {
  const heat = nextHeatOf(tournament, entrant.id);
  return (
    <div class="next-heat">
      <p>
        <Name name={entrant.name} />{" "}
        {heat ? (
          <>
            races next in <strong>{heat.name}</strong>. {waitFor(tournament, heat)}
          </>
        ) : (
          withoutHeat(tournament, entrant)
        )}
      </p>
      {heat && <LineUp tournament={tournament} heat={heat} followed={entrant.id} />}
    </div>
  );
}
