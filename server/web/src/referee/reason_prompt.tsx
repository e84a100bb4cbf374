import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RuleReply, RuleRequest } from "#proto/desk";
import type { Json } from "../api/json";
import { Dialog } from "../ui/dialog";
import { Form, Problem, TextField } from "../ui/form";
import { useRule } from "./rule";

export interface PromptProps {
  title: string;
  /** On the button that sends it. */
  verb: string;
  /** Without its reason. Undefined while the fields are incomplete. */
  request: Json<RuleRequest> | undefined;
  needsReason?: boolean;
  /** An explanation, or the ruling's own fields. */
  children?: ComponentChildren;
  onDone?: (reply: RuleReply) => void;
  onClose: () => void;
}

/** A dialog that asks why, and sends the ruling. After a refusal it stays, with all that was typed. */
export function ReasonPrompt({ title, verb, request, needsReason, children, onDone, onClose }: PromptProps) {
  const [reason, setReason] = useState("");
  const { rule, busy, problem } = useRule({ inline: true });
  const submit = async () => {
    const reply = request && (await rule({ ...request, reason: reason.trim() }));
    if (!reply) return;
    onClose();
    onDone?.(reply);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={submit}>
        {children}
        <TextField
          label={needsReason ? "Reason" : "Reason (optional)"}
          required={needsReason}
          value={reason}
          onChange={setReason}
        />
        <Problem text={problem} />
        <div class="actions">
          <button class="button primary" disabled={!request} aria-busy={busy}>
            {verb}
          </button>
          <button class="button" type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
