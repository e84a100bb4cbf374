import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Its children exist only while it is open, so a closed one draws and fetches nothing. */
export function Fold(props: { summary: ComponentChildren; class?: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class={props.class} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {open && props.children}
    </details>
  );
}
