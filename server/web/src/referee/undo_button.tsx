import type { Ruling } from "../api/rulings";
import { useRule } from "./rule";

export function UndoButton({ ruling }: { ruling: Ruling }) {
  const { rule, busy } = useRule();
  return (
    <button class="button" aria-busy={busy} onClick={() => void rule({ undo: { rulingId: ruling.id } })}>
      Undo
    </button>
  );
}
