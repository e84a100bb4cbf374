import { useState } from "preact/hooks";
import { RuleRequest_CreateTournament_Seeding } from "#proto/desk";
import { TournamentFormat, tournamentFormatFromJSON } from "#proto/tournament";
import { count } from "../../format";
import { useRule } from "../../referee/rule";
import { navigate, useTitle } from "../../router";
import { useStore } from "../../store";
import { Form, Problem, SelectField, TextField } from "../../ui/form";
import { Panel } from "../../ui/panel";
import { deskPath } from "../facts";
import { BLANK, changeDraft, type Draft, draft } from "./draft";
import { newcomerOf, type Suggestion, useSuggestions } from "./people";
import { RosterInput } from "./roster_input";
import { RosterList } from "./roster_list";

const FULL_GRID = 20;
const FORMATS = [
  { value: TournamentFormat.CUP, text: "Cup: heats, then a final" },
  { value: TournamentFormat.SERIES, text: "Series: rounds for points" },
];
const SEEDINGS = [
  { value: "hand", text: "By hand, in the roster's order" },
  { value: "rating", text: "By rating, with the unrated last" },
];

function Rules() {
  const current = useStore(draft);
  const field = (key: "name" | "heatSize" | "advance" | "rounds" | "points" | "dropWorst") => ({
    value: current[key],
    onChange: (value: string) => changeDraft({ [key]: value }),
  });
  return (
    <div class="rules">
      <TextField label="Name" required {...field("name")} />
      <SelectField
        label="Format"
        value={current.format}
        options={FORMATS}
        onChange={(value) => changeDraft({ format: tournamentFormatFromJSON(value) })}
      />
      <SelectField
        label="Seeding"
        value={current.byRating ? "rating" : "hand"}
        options={SEEDINGS}
        onChange={(value) => changeDraft({ byRating: value === "rating" })}
      />
      <TextField
        label="Most players in a heat"
        type="number"
        required
        min={2}
        max={FULL_GRID}
        {...field("heatSize")}
      />
      {current.format === TournamentFormat.CUP ? (
        <TextField
          label="Advancing from each heat"
          type="number"
          min={1}
          placeholder="Half"
          {...field("advance")}
        />
      ) : (
        <>
          <TextField label="Rounds" type="number" required min={1} {...field("rounds")} />
          <TextField label="Points for 1st, 2nd, 3rd…" placeholder="20, 19, 18 … 1" {...field("points")} />
          <TextField label="Worst results dropped" type="number" min={0} {...field("dropWorst")} />
        </>
      )}
    </div>
  );
}

function pointsOf({ points }: Draft): string[] {
  return points.split(/[\s,;]+/).filter(Boolean);
}

/** The server judges the rest. */
function mistakeIn(current: Draft): string | undefined {
  if (current.typed.trim()) return "Some typed names are not on the roster; add them, or clear the box.";
  const odd =
    current.format === TournamentFormat.SERIES &&
    pointsOf(current).find((text) => !Number.isFinite(Number(text)));
  return odd ? `"${odd}" is not a number; write the points as 10, 8, 6.5.` : undefined;
}

function requestOf(current: Draft, suggestions: Suggestion[]) {
  const { name, format, roster, byRating, heatSize, advance, rounds, dropWorst } = current;
  return {
    name: name.trim(),
    format,
    roster: roster.map((entry) => newcomerOf(entry, suggestions)),
    seeding: byRating ? RuleRequest_CreateTournament_Seeding.BY_RATING : undefined,
    heatSize: Number(heatSize),
    ...(format === TournamentFormat.CUP
      ? { advance: Number(advance) }
      : { rounds: Number(rounds), points: pointsOf(current).map(Number), dropWorst: Number(dropWorst) }),
  };
}

export function CreatePage() {
  useTitle("New tournament");
  const current = useStore(draft);
  const suggestions = useSuggestions();
  const { rule, busy, problem } = useRule({ inline: true });
  const [tried, setTried] = useState(false);
  const submit = async () => {
    setTried(true);
    const reply = !mistakeIn(current) && (await rule({ createTournament: requestOf(current, suggestions) }));
    if (!reply) return;
    draft.set(BLANK);
    navigate(deskPath(reply.tournamentId));
  };
  const { roster } = current;
  return (
    <Form class="create" onSubmit={submit}>
      <header class="page-head">
        <h1>New tournament</h1>
      </header>
      <div>
        <Panel title="Rules">
          <Rules />
        </Panel>
        <Panel title="Add players">
          <RosterInput suggestions={suggestions} />
        </Panel>
      </div>
      <div>
        <Panel title="Roster" aside={<span class="facts">{count(roster.length, "player")}</span>}>
          <p class="note">
            {roster.length === 0
              ? "Nobody is on it yet."
              : "Best seed first; drag to reorder. Without a PC, a player is known by their name in the game."}
          </p>
          <RosterList machines={suggestions.map(({ machine }) => machine)} />
        </Panel>
        <Problem text={(tried ? mistakeIn(current) : undefined) ?? problem} />
        <button class="button primary" aria-busy={busy}>
          Create the tournament
        </button>
      </div>
    </Form>
  );
}
