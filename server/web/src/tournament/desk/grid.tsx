import { Grid_Presence, type Grid_Starter, gridFromJSON } from "#proto/desk";
import type { Slot } from "#proto/tournament";
import { wordOf } from "../../api/enums";
import { dataOf } from "../../api/resource";
import { useCall } from "../../referee/session";
import { isolate, Name } from "../../ui/name";
import { startersOf } from "../facts";
import { distinctionOf } from "../names";
import { BindPrompt, ReplacePrompt } from "./entrant_prompts";
import type { DeskProps } from "./task";

const LABELS: Record<Grid_Presence, string> = {
  [Grid_Presence.UNSPECIFIED]: "Unknown",
  [Grid_Presence.READY]: "Ready",
  [Grid_Presence.MISSING]: "Missing",
  [Grid_Presence.WITHOUT_AGENT]: "Without an agent",
};

function tallyOf(starters: Grid_Starter[]): string {
  return Object.values(Grid_Presence)
    .map((presence) => [presence, starters.filter((one) => one.presence === presence).length] as const)
    .filter(([, count]) => count > 0)
    .map(([presence, count]) => `${count} ${LABELS[presence].toLowerCase()}`)
    .join(" · ");
}

function NoShowButton({ slot, ask }: Pick<DeskProps, "ask"> & { slot: Slot }) {
  return (
    <button
      class="button"
      aria-label={`No-show: ${isolate(slot.name)}`}
      onClick={() => ask(ReplacePrompt, slot.entrantId)}
    >
      No-show
    </button>
  );
}

export function Grid({ tournament, heat, ask }: DeskProps) {
  // The feed does not tell of the PCs' reports.
  const grid = useCall("GetGrid", { tournament: tournament.id, heat: heat.id }, gridFromJSON, {
    pollMs: 2000,
  });
  const starters = dataOf(grid)?.starters ?? [];
  return (
    <>
      <p class="note" role="status">
        {tallyOf(starters)}
      </p>
      <ul class="starters" aria-label="Grid">
        {startersOf(heat).map((slot) => {
          const starter = starters.find(({ entrantId }) => entrantId === slot.entrantId);
          return (
            <li key={slot.entrantId}>
              <div>
                <Name name={slot.name} detail={starter?.machine || distinctionOf(tournament, slot)} />
                <p class="facts" data-presence={starter && wordOf(Grid_Presence, starter.presence)}>
                  <b>{starter && LABELS[starter.presence]}</b> {starter?.detail}
                </p>
              </div>
              <button
                class="button"
                aria-label={`PC of ${isolate(slot.name)}`}
                onClick={() => ask(BindPrompt, slot.entrantId)}
              >
                PC
              </button>
              <NoShowButton slot={slot} ask={ask} />
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** After the race: the starters whom no car is known to belong to. */
export function Absentees({ tournament, heat, ask }: DeskProps) {
  const absent = heat.slots.filter((slot) => slot.absent);
  if (absent.length === 0) return null;
  return (
    <>
      <p class="note">No car is known to be theirs. Name their car on the card, or take them out.</p>
      <ul class="starters" aria-label="Not seen in the race">
        {absent.map((slot) => (
          <li key={slot.entrantId}>
            <div>
              <Name name={slot.name} detail={distinctionOf(tournament, slot)} />
            </div>
            <NoShowButton slot={slot} ask={ask} />
          </li>
        ))}
      </ul>
    </>
  );
}
