// Sending a ruling. outcome_bar.tsx shows what came of it.
import { useRef, useState } from "preact/hooks";
import { type RuleReply, ruleReplyFromJSON, type RuleRequest, type RulingEntry } from "#proto/desk";
import type { Json } from "../api/json";
import { changes } from "../api/resource";
import type { Reply } from "../api/request";
import { Store } from "../store";
import { call } from "./session";

export interface Outcome {
  text: string;
  refused?: boolean;
  /** What Undo would take back. */
  ruling?: RulingEntry;
}

export const outcome = new Store<Outcome | undefined>(undefined);

/** Counts the rulings that were refused because their match had changed meanwhile. */
export const conflicts = new Store(0);

export function problemOf(reply: Exclude<Reply, { kind: "ok" }>): string {
  return reply.kind === "outage" ? `The server has not confirmed this. ${reply.message}` : reply.message;
}

/** One change at a time: while `busy`, `send` ignores a second tap. `problem` says why the last one failed. */
export function useSending() {
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const sending = useRef(false);
  const send = async (ask: () => Promise<Reply>): Promise<Reply | undefined> => {
    if (sending.current) return undefined;
    sending.current = true;
    setState({ busy: true });
    const reply = await ask();
    sending.current = false;
    setState({ busy: false, problem: reply.kind === "ok" ? undefined : problemOf(reply) });
    if (reply.kind === "ok") changes.set(changes.value + 1);
    return reply;
  };
  return { ...state, send };
}

/**
 * `rule` resolves to undefined for a refusal. The bar at the foot of the page shows the outcome, with Undo.
 * With `inline` it leaves refusals to the caller, who shows `problem` beside the form.
 */
export function useRule({ inline = false } = {}) {
  const { busy, problem, send } = useSending();
  const rule = async (request: Json<RuleRequest>): Promise<RuleReply | undefined> => {
    const reply = await send(() => call("Rule", request));
    if (!reply) return undefined;
    if (reply.kind !== "ok") {
      outcome.set(inline ? undefined : { text: problemOf(reply), refused: true });
      if (reply.kind === "refused" && reply.status === 409) conflicts.set(conflicts.value + 1);
      return undefined;
    }
    const made = ruleReplyFromJSON(reply.json);
    outcome.set({ text: made.ruling?.summary ?? "That changes nothing.", ruling: made.ruling });
    return made;
  };
  return { rule, busy, problem };
}
