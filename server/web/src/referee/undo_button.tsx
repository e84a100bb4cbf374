import type { RulingEntry } from "#proto/desk";
import { useRule } from "./rule";

export function UndoButton({ ruling }: { ruling: RulingEntry }) {
  const { rule, busy } = useRule();
  return (
    <button class="button" aria-busy={busy} onClick={() => void rule({ undo: { rulingId: ruling.id } })}>
      Undo
    </button>
  );
}
