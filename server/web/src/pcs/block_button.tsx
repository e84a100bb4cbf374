import type { Pc } from "../api/pcs";
import { outcome, problemOf, useSending } from "../referee/rule";
import { call } from "../referee/session";
import { isolate } from "../ui/name";

export function BlockButton({ pc: { machine, blocked } }: { pc: Pc }) {
  const { send, busy } = useSending();
  const verb = blocked ? "Unblock" : "Block";
  const toggle = async () => {
    const reply = await send(() => call("SetBlocked", { machine, blocked: !blocked }));
    if (reply?.kind === "ok") outcome.set({ text: `${verb}ed ${isolate(machine)}` });
    else if (reply) outcome.set({ text: problemOf(reply), refused: true });
  };
  return (
    <button
      class="button small"
      aria-label={`${verb} ${isolate(machine)}`}
      aria-busy={busy}
      onClick={() => void toggle()}
    >
      {verb}
    </button>
  );
}
