// A finishing order that is rearranged by mouse, finger or arrow keys.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ordinal } from "../format";
import { Position } from "../ui/stats";

export interface Placing {
  key: string;
  didNotFinish: boolean;
}

interface Props {
  /** Those who did not finish come last. */
  order: Placing[];
  describe: (key: string) => { text: string; label: ComponentChildren };
  onChange: (order: Placing[]) => void;
}

/** How near the window's edge a drag scrolls the page, and by how much in a frame. */
const EDGE_PX = 80;
const SCROLL_PX = 8;

/** Whoever moves above a finisher has finished, and whoever moves below a non-finisher has not. */
function moved(order: Placing[], key: string, to: number): Placing[] {
  const placing = order.find((candidate) => candidate.key === key);
  const others = order.filter((other) => other !== placing);
  if (!placing || to < 0 || to > others.length || order[to] === placing) return order;
  const didNotFinish =
    others[to]?.didNotFinish === false
      ? false
      : others[to - 1]?.didNotFinish === true || placing.didNotFinish;
  return [...others.slice(0, to), { key, didNotFinish }, ...others.slice(to)];
}

function withFinishToggled(order: Placing[], key: string): Placing[] {
  const toggled = order.map((placing) =>
    placing.key === key ? { key, didNotFinish: !placing.didNotFinish } : placing,
  );
  return toggled.sort((a, b) => Number(a.didNotFinish) - Number(b.didNotFinish));
}

/** Listens on the window, because a row that moves in the document loses its pointer capture. */
function followPointer(startY: number, onMove: (y: number) => void, onEnd: () => void): () => void {
  let y = startY;
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("pointermove", (event) => onMove((y = event.clientY)), { signal });
  addEventListener("pointerup", onEnd, { signal });
  addEventListener("pointercancel", onEnd, { signal });
  let frame = requestAnimationFrame(function scrollAtEdge() {
    const direction =
      y < Math.min(EDGE_PX, startY) ? -1 : y > Math.max(innerHeight - EDGE_PX, startY) ? 1 : 0;
    if (direction !== 0) {
      (document.querySelector("dialog[open]") ?? window).scrollBy(0, direction * SCROLL_PX);
      onMove(y);
    }
    frame = requestAnimationFrame(scrollAtEdge);
  });
  return () => {
    listening.abort();
    cancelAnimationFrame(frame);
  };
}

export function OrderEditor({ order, describe, onChange }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const [dragged, setDragged] = useState<string>();
  const [lastMoved, setLastMoved] = useState<string>();
  const latest = useRef({ order, onChange });
  latest.current = { order, onChange };

  // A row that moves in the document loses the focus too.
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (focused.current instanceof HTMLElement)
      focused.current.focus({ preventScroll: dragged !== undefined });
    focused.current = null;
  });
  const change = (key: string, next: Placing[]) => {
    if (next === latest.current.order) return;
    focused.current = document.activeElement;
    setLastMoved(key);
    latest.current.onChange(next);
  };

  const stopDrag = useRef<() => void>();
  useEffect(() => () => stopDrag.current?.(), []);
  const startDrag = (event: PointerEvent, key: string) => {
    // A finger elsewhere on the row scrolls the page.
    const grip = (event.target as Element).closest("button");
    if (event.button !== 0 || (grip ? !grip.matches(".grip") : event.pointerType === "touch")) return;
    const dragTo = (y: number) => {
      const rows = [...(list.current?.children ?? [])];
      const above = rows.filter((row) => row.getBoundingClientRect().bottom < y).length;
      change(key, moved(latest.current.order, key, Math.min(above, rows.length - 1)));
    };
    stopDrag.current?.();
    setDragged(key);
    stopDrag.current = followPointer(event.clientY, dragTo, () => {
      stopDrag.current?.();
      setDragged(undefined);
    });
  };

  const moveByKey = (event: KeyboardEvent, key: string, from: number) => {
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: order.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    change(key, moved(order, key, to));
  };

  const announced = order.findIndex(({ key }) => key === lastMoved);
  return (
    <>
      <ol ref={list} class="order editing" aria-label="New order">
        {order.map(({ key, didNotFinish }, i) => {
          const { text, label } = describe(key);
          return (
            <li
              key={key}
              class={key === dragged ? "dragged" : undefined}
              onPointerDown={(event) => startDrag(event, key)}
            >
              {didNotFinish ? <Position text="–" /> : <Position place={i + 1} />}
              <span class="racer">{label}</span>
              <button
                type="button"
                class="button dnf"
                aria-label={`No place: ${text}`}
                aria-pressed={didNotFinish}
                onClick={() => change(key, withFinishToggled(order, key))}
              >
                No place
              </button>
              <button
                type="button"
                class="button quiet grip"
                aria-label={`Move ${text}`}
                title="Drag, or use the arrow keys"
                onKeyDown={(event) => moveByKey(event, key, i)}
              >
                <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                  <path d="M5 7h14M5 12h14M5 17h14" />
                </svg>
              </button>
            </li>
          );
        })}
      </ol>
      <p class="unseen" aria-live="polite">
        {lastMoved !== undefined &&
          announced >= 0 &&
          `${describe(lastMoved).text} ${order[announced]?.didNotFinish ? "has no place" : `is ${ordinal(announced + 1)}`}`}
      </p>
    </>
  );
}
