// The ways onto a roster: typed or pasted, from a file, or picked among those whom the server knows.
import { useState } from "preact/hooks";
import { count } from "../../format";
import { useStore } from "../../store";
import { Problem } from "../../ui/form";
import { isolate, Name } from "../../ui/name";
import { addToRoster, changeDraft, draft, isSame } from "./draft";
import { fileText, RosterError } from "./file_text";
import { parseRoster } from "./parse_roster";
import type { Suggestion } from "./people";

const SHOWN_SUGGESTIONS = 12;

/** A PC that is not here today may be another player's by now. */
function entryOf({ name, playerId, machine, present }: Suggestion) {
  return { name, playerId, machine: present ? machine : "" };
}

function KnownPlayers({ suggestions }: { suggestions: Suggestion[] }) {
  const { roster, typed } = useStore(draft);
  const lastLine = typed.slice(typed.lastIndexOf("\n") + 1);
  const free = suggestions.filter((known) => !roster.some((entry) => isSame(entry, entryOf(known))));
  const offered = free
    .filter(({ name }) => name.toLowerCase().includes(lastLine.trim().toLowerCase()))
    .sort((a, b) => Number(b.present) - Number(a.present));
  const present = free.filter((known) => known.present);
  const pick = (known: Suggestion) => {
    addToRoster([entryOf(known)]);
    changeDraft({ typed: typed.slice(0, typed.length - lastLine.length) });
  };
  if (offered.length === 0) return null;
  return (
    <div class="known-players" role="group" aria-label="Known players">
      <p class="facts">
        Known players
        {offered.length > SHOWN_SUGGESTIONS && `: type part of a name to search all ${offered.length}`}
      </p>
      {offered.slice(0, SHOWN_SUGGESTIONS).map((known) => (
        <button
          key={known.playerId ?? known.machine}
          type="button"
          class="button"
          onClick={() => pick(known)}
        >
          <Name name={known.name} detail={known.machine} />
        </button>
      ))}
      {present.length > 1 && (
        <button type="button" class="button quiet" onClick={() => addToRoster(present.map(entryOf))}>
          Add all {present.length} who are connected
        </button>
      )}
    </div>
  );
}

export function RosterInput({ suggestions }: { suggestions: Suggestion[] }) {
  const { typed } = useStore(draft);
  const [outcome, setOutcome] = useState<{ notes?: string[]; problem?: string }>({});
  const add = async (read: () => string | Promise<string>, after?: () => void) => {
    try {
      const { entries, notes } = parseRoster(await read());
      const repeated = addToRoster(entries);
      const added = `Added ${count(entries.length - repeated.length, "player")}.`;
      const twice =
        repeated.length > 0 ? [`Already on the roster: ${repeated.map(isolate).join(", ")}.`] : [];
      setOutcome({ notes: [added, ...notes, ...twice] });
      after?.();
    } catch (error) {
      setOutcome({
        problem: error instanceof RosterError ? error.message : "The file cannot be read; choose it again.",
      });
    }
  };
  const addTyped = () =>
    add(
      () => typed,
      () => changeDraft({ typed: "" }),
    );
  const addFile = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) await add(() => fileText(file));
    input.value = ""; // So that the same file, once mended, can be chosen again.
  };
  return (
    <div class="form">
      <label class="field">
        Names, one on each line, or columns from a spreadsheet
        <textarea
          rows={4}
          value={typed}
          placeholder={"Ada\nBo"}
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => changeDraft({ typed: event.currentTarget.value })}
        />
      </label>
      <div class="actions">
        <button type="button" class="button" disabled={!typed.trim()} onClick={() => void addTyped()}>
          Add to the roster
        </button>
        <label class="button file-button">
          Import a file
          <input type="file" class="unseen" onChange={(event) => void addFile(event.currentTarget)} />
        </label>
      </div>
      <Problem text={outcome.problem} />
      <p class="facts roster-notes" role="status">
        {outcome.notes?.join(" ")}
      </p>
      <KnownPlayers suggestions={suggestions} />
    </div>
  );
}
