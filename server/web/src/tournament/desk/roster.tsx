import { isolate, Name } from "../../ui/name";
import { Panel } from "../../ui/panel";
import { Position } from "../../ui/stats";
import { nextHeatOf } from "../facts";
import { BindPrompt, LatecomerPrompt } from "./entrant_prompts";
import type { DeskProps } from "./task";

export function Roster({ tournament, ask }: DeskProps) {
  const latecomer = !tournament.finished && (
    <button class="button" onClick={() => ask(LatecomerPrompt)}>
      Add a latecomer
    </button>
  );
  return (
    <Panel title="Roster" class="desk-roster" aside={latecomer}>
      <details>
        <summary>Seeds and PCs</summary>
        <ol class="starters" aria-label="Roster">
          {tournament.entrants.map(({ id, name, machine, withdrawn }) => (
            <li key={id}>
              <Position text={String(id)} />
              <div>
                <Name name={name} detail={machine} />
                <p class="facts">{withdrawn ? "Withdrawn" : nextHeatOf(tournament, id)?.name}</p>
              </div>
              <button
                class="button"
                aria-label={`PC of ${isolate(name)}`}
                onClick={() => ask(BindPrompt, id)}
              >
                PC
              </button>
            </li>
          ))}
        </ol>
      </details>
    </Panel>
  );
}
