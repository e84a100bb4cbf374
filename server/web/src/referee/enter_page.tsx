import { useState } from "preact/hooks";
import { navigate, useTitle } from "../router";
import { Form, Problem, TextField } from "../ui/form";
import { cardPath } from "./paths";
import { finishersOf, PlayerOrder } from "./player_order";
import { useRule } from "./rule";
import type { Placing } from "./tap_order";

/** For a race that no agent saw. */
export function EnterPage() {
  useTitle("Enter a result");
  const [order, setOrder] = useState<Placing[]>([]);
  const [title, setTitle] = useState("");
  const { rule, busy, problem } = useRule({ inline: true });
  const submit = async () => {
    const reply = await rule({ enterResult: { order: finishersOf(order), title: title.trim() } });
    if (reply) navigate(cardPath(reply.matchId), { replace: true });
  };
  return (
    <>
      <header class="page-head">
        <h1>Enter a result</h1>
        <p class="facts">Tap the names in finishing order. Captures that arrive later join the race.</p>
      </header>
      <Form class="panel form padded" onSubmit={submit}>
        <PlayerOrder order={order} onChange={setOrder} />
        <TextField label="Title (optional)" value={title} onChange={setTitle} />
        <Problem text={problem} />
        <button class="button primary large" disabled={order.length === 0} aria-busy={busy}>
          Save the result
        </button>
      </Form>
    </>
  );
}
