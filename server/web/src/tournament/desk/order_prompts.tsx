// Rulings that are made by tapping a heat's players in order.
import { useState } from "preact/hooks";
import { type Heat, Heat_State, type Tournament } from "#proto/tournament";
import { ReasonPrompt } from "../../referee/reason_prompt";
import { type Placing, TapOrder } from "../../referee/tap_order";
import { Problem } from "../../ui/form";
import { isolate } from "../../ui/name";
import { isIn, roundOf, startersOf } from "../facts";
import { distinctionOf } from "../names";
import type { TaskProps } from "./task";

function candidatesOf(tournament: Tournament, heat: Heat) {
  return startersOf(heat).map((slot) => ({
    key: String(slot.entrantId),
    name: slot.name,
    detail: distinctionOf(tournament, slot),
  }));
}

export function ResultPrompt({ tournament, heat, onClose }: TaskProps) {
  const [tapped, setTapped] = useState<Placing[]>([]);
  const candidates = candidatesOf(tournament, heat);
  const order = tapped.filter((placing) => candidates.some(({ key }) => key === placing.key));
  const untapped = candidates.filter(({ key }) => !order.some((placing) => placing.key === key));
  const overtaken = isIn(heat, Heat_State.CONFIRMED);
  const finishers = order.map(({ key, didNotFinish }) => ({ entrant: Number(key), didNotFinish }));
  const request =
    order.length > 0 && !overtaken
      ? { enterResult: { tournament: tournament.id, heat: heat.id, order: finishers } }
      : undefined;
  return (
    <ReasonPrompt title={`Result of ${heat.name}`} verb="Confirm this result" {...{ request, onClose }}>
      <TapOrder candidates={candidates} order={order} onChange={setTapped}>
        <p class="facts">Tap the names in finishing order. Captures that arrive later join this result.</p>
      </TapOrder>
      {order.length > 0 && untapped.length > 0 && (
        <p class="doubt">Without a place: {untapped.map(({ name }) => isolate(name)).join(", ")}.</p>
      )}
      <Problem
        text={
          overtaken
            ? "Another referee has confirmed this heat meanwhile; cancel, and check its card."
            : undefined
        }
      />
    </ReasonPrompt>
  );
}

export function AdvancingPrompt({ tournament, heat, onClose }: TaskProps) {
  const [order, setOrder] = useState<Placing[]>(() =>
    heat.slots
      .filter((slot) => slot.advances)
      .map((slot) => ({ key: String(slot.entrantId), didNotFinish: false })),
  );
  const entrants = order.map(({ key }) => Number(key));
  return (
    <ReasonPrompt
      title={`Who advances from ${heat.name}`}
      verb={order.length > 0 ? "Advance these" : "Go by the result"}
      request={{ setAdvancing: { tournament: tournament.id, heat: heat.id, entrants } }}
      needsReason
      onClose={onClose}
    >
      <div class="only-order">
        <TapOrder candidates={candidatesOf(tournament, heat)} order={order} onChange={setOrder}>
          <p class="facts">
            Tap them best first. With nobody chosen, the top {roundOf(tournament, heat)?.advance} of the
            result advance.
          </p>
        </TapOrder>
      </div>
    </ReasonPrompt>
  );
}
