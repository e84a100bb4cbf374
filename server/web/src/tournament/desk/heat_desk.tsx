import type { Heat, HeatState } from "../../api/tournament";
import { CardView } from "../../card/card_view";
import { useRule } from "../../referee/rule";
import { Link } from "../../router";
import { deskPath, isIn, sheetsPath } from "../facts";
import { HeatBadge, HeatBox } from "../heat_box";
import { Absentees, Grid } from "./grid";
import { AdvancingPrompt, ResultPrompt } from "./order_prompts";
import { MoveInPrompt, MoveOutPrompt } from "./race_prompts";
import type { DeskProps } from "./task";

const ADVICE: Record<HeatState, string> = {
  waiting: "It is drawn once the round before is confirmed.",
  ready: "Arm it once the warm-ups are over. Until then, races are practice.",
  armed: "The next race of these players is this heat.",
  racing: "They are racing. Confirm the card after the finish.",
  raced: "Hold the card against the game's results screen. Nothing counts until it is confirmed.",
  confirmed: "The result counts.",
  void: "It scores nothing.",
};

function ArmButton({ tournament, heat }: DeskProps) {
  const { rule, busy } = useRule();
  const disarm = isIn(heat, "armed");
  return (
    <button
      class={disarm ? "button" : "button primary"}
      aria-busy={busy}
      onClick={() => void rule({ armHeat: { tournament: tournament.id, heat: heat.id, disarm } })}
    >
      {disarm ? "Disarm" : "Arm"} {heat.name}
    </button>
  );
}

function OtherActions({ tournament, heat, ask }: DeskProps) {
  const advancing = tournament.rounds.some(({ advance, heats }) => advance > 0 && heats.includes(heat));
  const offers = [
    { text: "Type the result in", Prompt: ResultPrompt, when: isIn(heat, "ready", "armed") },
    {
      text: "Choose who advances",
      Prompt: AdvancingPrompt,
      when: advancing && isIn(heat, "confirmed", "void"),
    },
    { text: "Move a race in", Prompt: MoveInPrompt, when: !isIn(heat, "waiting") },
    { text: "Move this race out", Prompt: MoveOutPrompt, when: heat.matchId !== "" },
  ];
  return (
    <div class="actions">
      {offers
        .filter(({ when }) => when)
        .map(({ text, Prompt }) => (
          <button key={text} class="button" onClick={() => ask(Prompt)}>
            {text}
          </button>
        ))}
      <Link class="button" href={sheetsPath(tournament.id, heat.id)}>
        Heat sheet
      </Link>
    </div>
  );
}

export function HeatDesk({ due, ...props }: DeskProps & { due?: Heat }) {
  const { tournament, heat } = props;
  const cardFirst = isIn(heat, "racing", "raced");
  return (
    <section class="heat-desk" aria-label="This heat">
      <div class="panel">
        <header>
          <h2>{heat.name}</h2>
          <HeatBadge heat={heat} />
          <p class="facts">{ADVICE[heat.state]}</p>
          {isIn(heat, "ready", "armed", "void") && <ArmButton {...props} />}
          {due && isIn(heat, "confirmed") && (
            <Link class="button primary" href={deskPath(tournament.id)}>
              On to {due.name}
            </Link>
          )}
        </header>
        {isIn(heat, "ready", "armed") && <Grid {...props} />}
        {isIn(heat, "raced") && <Absentees {...props} />}
        {isIn(heat, "waiting") && <HeatBox tournament={tournament} heat={heat} />}
        {!cardFirst && <OtherActions {...props} />}
      </div>
      {heat.matchId && <CardView matchId={heat.matchId} />}
      {cardFirst && <OtherActions {...props} />}
    </section>
  );
}
