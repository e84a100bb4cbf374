// Rulings on who races, and at which PC.
import { useState } from "preact/hooks";
import { type Heat, Heat_State, type Tournament, TournamentFormat } from "#proto/tournament";
import { usePcs } from "../../api/pcs";
import { dataOf } from "../../api/resource";
import { ReasonPrompt } from "../../referee/reason_prompt";
import { type Option, SelectField } from "../../ui/form";
import { isolate, Name } from "../../ui/name";
import { newcomerOf, useSuggestions } from "../create/people";
import { SuggestingField } from "../create/suggesting_field";
import { heatsOf, isIn, roundOf } from "../facts";
import { entrantOption } from "../names";
import type { TaskProps } from "./task";

/** `newcomer` is absent until it has a name. */
function useNewcomer() {
  const suggestions = useSuggestions();
  const [name, setName] = useState("");
  const [machine, setMachine] = useState("");
  const names = suggestions.map((known) => known.name);
  const machines = suggestions.map((known) => known.machine);
  return {
    newcomer: name.trim() ? newcomerOf({ name, machine }, suggestions) : undefined,
    fields: (
      <>
        <SuggestingField label="Name" required value={name} suggestions={names} onChange={setName} />
        <SuggestingField label="PC (optional)" value={machine} suggestions={machines} onChange={setMachine} />
      </>
    ),
  };
}

export function LatecomerPrompt({ tournament, onClose }: TaskProps) {
  const { newcomer, fields } = useNewcomer();
  const [heat, setHeat] = useState("0");
  const options = heatsOf(tournament)
    .filter((candidate) => isIn(candidate, Heat_State.WAITING, Heat_State.READY, Heat_State.ARMED))
    .map(({ id, name, slots }) => ({ value: String(id), text: `${name} (${slots.length} so far)` }));
  const request = newcomer && { addEntrant: { tournament: tournament.id, newcomer, heat: Number(heat) } };
  return (
    <ReasonPrompt title="Add a latecomer" verb="Add" {...{ request, onClose }}>
      {fields}
      <SelectField
        label="Heat"
        value={heat}
        options={[{ value: "0", text: "The smallest that is still to be raced" }, ...options]}
        onChange={setHeat}
      />
    </ReasonPrompt>
  );
}

/** Those who are not in the round, best first, and then those who could change places from a heat of it. */
function standInsFor(tournament: Tournament, heat: Heat): Option[] {
  const heats = roundOf(tournament, heat)?.heats ?? [];
  const everybody = tournament.standings.map(({ entrantId, name }) => ({
    ...entrantOption(tournament, { id: entrantId, name }),
    drawn: heats.find(({ slots }) => slots.some((slot) => slot.entrantId === entrantId)),
  }));
  const exchanges = everybody.flatMap(({ value, text, drawn }) =>
    drawn && drawn.id !== heat.id && !drawn.matchId
      ? { value, text: `${isolate(text)}, in exchange from ${drawn.name}` }
      : [],
  );
  return [...everybody.filter(({ drawn }) => !drawn), ...exchanges];
}

export function ReplacePrompt({ tournament, heat, entrant, onClose }: TaskProps) {
  const { newcomer, fields } = useNewcomer();
  const [by, setBy] = useState("nobody");
  const options = [
    { value: "nobody", text: "Nobody: leave the place empty" },
    { value: "newcomer", text: "Somebody who is not on the roster" },
    ...standInsFor(tournament, heat),
  ];
  const replacement =
    by === "newcomer"
      ? newcomer && { byNewcomer: newcomer }
      : by === "nobody"
        ? {}
        : { byEntrant: Number(by) };
  const request = replacement && {
    replaceEntrant: { tournament: tournament.id, heat: heat.id, entrant: entrant?.id, ...replacement },
  };
  return (
    <ReasonPrompt title="No-show" verb={by === "nobody" ? "Take out" : "Replace"} {...{ request, onClose }}>
      <p>
        This takes <bdi class="name">{entrant?.name}</bdi> out of {heat.name}
        {tournament.format === TournamentFormat.SERIES && " and the later rounds"}. They can come back as a
        latecomer.
      </p>
      <SelectField label="Replaced by" value={by} options={options} onChange={setBy} />
      {by === "newcomer" && fields}
    </ReasonPrompt>
  );
}

export function BindPrompt({ tournament, entrant, onClose }: TaskProps) {
  const [machine, setMachine] = useState(entrant?.machine ?? "");
  const pcs = dataOf(usePcs())?.pcs.filter(({ blocked }) => !blocked) ?? [];
  const connected = pcs.filter((pc) => pc.connected);
  const request = {
    bindEntrant: { tournament: tournament.id, entrant: entrant?.id, machine: machine.trim() },
  };
  return (
    <ReasonPrompt title="Bind to a PC" verb="Bind" {...{ request, onClose }}>
      <p>
        Whoever races at this PC in their heats is <bdi class="name">{entrant?.name}</bdi>. Leave it empty to
        go by their name in the game.
      </p>
      <SuggestingField
        label="PC"
        value={machine}
        suggestions={pcs.map((pc) => pc.machine)}
        onChange={setMachine}
      />
      {connected.length > 0 && (
        <div class="known-players" role="group" aria-label="Connected PCs">
          {connected.map((pc) => (
            <button
              key={pc.machine}
              type="button"
              class="button"
              aria-pressed={pc.machine === machine}
              onClick={() => setMachine(pc.machine)}
            >
              <Name name={pc.machine} detail={pc.player} />
            </button>
          ))}
        </div>
      )}
    </ReasonPrompt>
  );
}
