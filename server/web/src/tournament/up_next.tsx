import { type Heat, Heat_State, type Tournament } from "#proto/tournament";
import { Name } from "../ui/name";
import { heatsOf, isIn, startersOf, upNext } from "./facts";
import { HeatBadge } from "./heat_box";
import { distinctionOf } from "./names";

const SHOWN_HEATS = 2;

export function LineUp({
  tournament,
  heat,
  followed,
}: {
  tournament: Tournament;
  heat: Heat;
  followed?: number;
}) {
  return (
    <ul class="line-up" aria-label={`Players of ${heat.name}`}>
      {startersOf(heat).map((slot) => (
        <li key={slot.entrantId} aria-current={slot.entrantId === followed || undefined}>
          <Name name={slot.name} detail={distinctionOf(tournament, slot)} />
        </li>
      ))}
    </ul>
  );
}

function cueOf(heat: Heat, before: Heat | undefined): string {
  if (isIn(heat, Heat_State.RACING)) return "On track";
  return !before || isIn(heat, Heat_State.ARMED) || isIn(before, Heat_State.RACING)
    ? "Up next"
    : "After that";
}

export function UpNext({ tournament, followed }: { tournament: Tournament; followed?: number }) {
  const heats = upNext(tournament).slice(0, SHOWN_HEATS);
  if (heats.length === 0) {
    const open = heatsOf(tournament).filter((heat) => isIn(heat, Heat_State.RACED));
    return (
      <p class="awaited">
        Waiting for a referee{open.length > 0 && ` to confirm ${open.map(({ name }) => name).join(", ")}`}.
      </p>
    );
  }
  return (
    <ol class="up-next" aria-label="Up next">
      {heats.map((heat, i) => (
        <li key={heat.id}>
          <header>
            <span class="cue">{cueOf(heat, heats[i - 1])}</span> <h3>{heat.name}</h3>
            {isIn(heat, Heat_State.ARMED, Heat_State.RACING) && <HeatBadge heat={heat} />}
          </header>
          <LineUp {...{ tournament, heat, followed }} />
        </li>
      ))}
    </ol>
  );
}
