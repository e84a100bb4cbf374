import { useEffect, useRef, useState } from "preact/hooks";
import { Store, useStore } from "../store";
import { type Reply, request } from "./request";

const INTERVAL_MS = 2000;

export type Resource<T> =
  { state: "loading" } | { state: "ready"; data: T } | { state: "refused"; status: number; message: string };

/** Why the server cannot be read, while it cannot. Pages keep what they last had. */
export const outage = new Store<string | undefined>(undefined);

/** Counts the changes made from this tab. Every poll asks again at once after one. */
export const changes = new Store(0);

/** Calls `step` now and after each pause, while the tab is visible. Returns the way to stop. */
function repeatWhileVisible(intervalMs: number, step: () => Promise<void>): () => void {
  let timer: number | undefined;
  let busy = false;
  let stopped = false;
  const run = () => {
    clearTimeout(timer);
    if (stopped || busy || document.hidden) return;
    busy = true;
    void step().finally(() => {
      busy = false;
      timer = setTimeout(run, intervalMs);
    });
  };
  document.addEventListener("visibilitychange", run);
  run();
  return () => {
    stopped = true;
    document.removeEventListener("visibilitychange", run);
  };
}

// Going back to a page finds it at its full height at once, so the browser can restore the scroll position.
const REMEMBERED_REPLIES = 16;
const remembered = new Map<string, Resource<unknown>>();

function remember(url: string, resource: Resource<unknown>) {
  remembered.delete(url);
  remembered.set(url, resource);
  for (const oldest of [...remembered.keys()].slice(0, -REMEMBERED_REPLIES)) remembered.delete(oldest);
}

export interface Pace {
  intervalMs?: number;
  /** A change of it asks again at once. */
  revision?: string;
  /** For what is not a GET. The url then only tells one question from another. */
  ask?: () => Promise<Reply>;
}

/** The newest reply to `url`. A reply that equals the last one renders nothing. */
export function usePoll<T>(
  url: string,
  decode: (json: unknown) => T,
  { intervalMs = INTERVAL_MS, revision, ask }: Pace = {},
): Resource<T> {
  const [latest, setLatest] = useState<{ url: string; resource: Resource<T> }>();
  const change = useStore(changes);
  const asker = useRef(ask);
  asker.current = ask;
  useEffect(() => {
    let wanted = true;
    let lastText: string | undefined;
    const show = (resource: Resource<T>) => {
      // A referee must never rule on a card from an earlier visit.
      if (!asker.current) remember(url, resource);
      setLatest({ url, resource });
    };
    const stop = repeatWhileVisible(intervalMs, async () => {
      const reply = await (asker.current?.() ?? request(url));
      if (!wanted) return;
      outage.set(reply.kind === "outage" ? reply.message : undefined);
      if (reply.kind === "refused") {
        lastText = undefined;
        show({ state: "refused", status: reply.status, message: reply.message });
      } else if (reply.kind === "ok" && reply.text !== lastText) {
        lastText = reply.text;
        show({ state: "ready", data: decode(reply.json) });
      }
    });
    return () => {
      wanted = false;
      stop();
    };
  }, [url, decode, intervalMs, revision, change]);
  if (latest?.url === url) return latest.resource;
  return (remembered.get(url) as Resource<T> | undefined) ?? { state: "loading" };
}

/** For what a page can do without. */
export function dataOf<T>(resource: Resource<T>): T | undefined {
  return resource.state === "ready" ? resource.data : undefined;
}
