import { PlaceSource } from "#proto/match";
import { type Heat, Heat_State, type Slot, type Tournament, TournamentFormat } from "#proto/tournament";
import { wordOf } from "../api/enums";
import { number } from "../format";
import { endingText, scoreText } from "../match/ending";
import { Link } from "../router";
import { Name } from "../ui/name";
import { Position } from "../ui/stats";
import { isIn, isToBeRaced, roundOf } from "./facts";
import { distinctionOf } from "./names";

const STATE_LABELS: Record<Heat_State, string> = {
  [Heat_State.UNSPECIFIED]: "Unknown",
  [Heat_State.WAITING]: "Waiting",
  [Heat_State.READY]: "Ready",
  [Heat_State.ARMED]: "On the grid",
  [Heat_State.RACING]: "Racing",
  [Heat_State.RACED]: "Provisional",
  [Heat_State.CONFIRMED]: "Confirmed",
  [Heat_State.VOID]: "Void",
};

export function HeatBadge({ heat }: { heat: Heat }) {
  return (
    <span class="badge" data-heat={wordOf(Heat_State, heat.state)}>
      {STATE_LABELS[heat.state]}
    </span>
  );
}

function outcomeOf(tournament: Tournament, slot: Slot): string {
  if (slot.disqualified) return "Disqualified";
  if (slot.absent) return "Absent";
  const ending = endingText({ ...slot, place: slot.rank });
  if (slot.rank === undefined) return ending || "DNF";
  const points = number(slot.points) + (slot.penaltyPoints > 0 ? ` − ${slot.penaltyPoints}` : "");
  return [ending, scoreText(slot), tournament.format === TournamentFormat.SERIES && points]
    .filter(Boolean)
    .join(" · ");
}

interface Props {
  tournament: Tournament;
  heat: Heat;
  /** Where its name leads. */
  href?: string;
  /** The entrant to pick out. */
  followed?: number;
}

function SlotRow({ tournament, heat, slot, followed }: Props & { slot: Slot }) {
  if (slot.entrantId === 0)
    return (
      <li class="vacant">
        <Position text="" />
        <bdi>{slot.origin || "To be decided"}</bdi>
      </li>
    );
  const raced = isIn(heat, Heat_State.RACED, Heat_State.CONFIRMED);
  const medals = tournament.format === TournamentFormat.SERIES || roundOf(tournament, heat)?.advance === 0;
  const remark = raced ? outcomeOf(tournament, slot) : isToBeRaced(heat) ? slot.origin : "";
  return (
    <li
      class={slot.advances ? "advances" : undefined}
      aria-current={slot.entrantId === followed || undefined}
    >
      <Position
        place={raced && medals ? slot.rank : undefined}
        text={raced ? String(slot.rank ?? "–") : ""}
      />
      <Name name={slot.name} detail={distinctionOf(tournament, slot)} />
      {remark && <bdi class={raced ? "remark" : "remark origin"}>{remark}</bdi>}
      {slot.advances && <span class="onward" role="img" aria-label="advances" />}
    </li>
  );
}

export function HeatBox(props: Props) {
  const { heat, href } = props;
  return (
    <article class="heat" data-heat={wordOf(Heat_State, heat.state)} aria-label={heat.name}>
      <header>
        <h4>{href ? <Link href={href}>{heat.name}</Link> : heat.name}</h4>
        <HeatBadge heat={heat} />
      </header>
      <ol>
        {heat.slots.map((slot, i) => (
          <SlotRow key={i} {...props} slot={slot} />
        ))}
      </ol>
      {heat.placeSource === PlaceSource.ARENA && isIn(heat, Heat_State.RACED, Heat_State.CONFIRMED) && (
        <p class="remark">The scores and places are estimated.</p>
      )}
      {heat.advancingOverridden && <p class="remark">A referee chose who advances.</p>}
    </article>
  );
}
