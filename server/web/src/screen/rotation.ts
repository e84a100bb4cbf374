// What a screen that nobody operates shows, and when.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { MatchState } from "#proto/match";
import { isRunning, type LiveRace } from "../api/live";
import { startMs } from "../match/summary";

export interface Scene {
  /** A race gets a new one when it starts and when it ends. */
  key: string;
  /** It jumps the queue when it first appears. */
  urgent?: boolean;
  race?: LiveRace;
  /** For a tournament's scenes. The standings have neither this nor a race. */
  view?: ComponentChildren;
}

export const STANDINGS: Scene = { key: "standings" };
/** A running race stays this many times as long as a table. */
const LIVE_TURNS = 3;

export function raceScene(race: LiveRace): Scene {
  return { key: `${isRunning(race) ? "race" : "result"} ${race.lobby}`, urgent: true, race };
}

export function lastResult(races: LiveRace[]): LiveRace[] {
  const endMs = ({ match }: LiveRace) => startMs(match) + match.durationMs;
  return races
    .filter(({ match }) => match.state === MatchState.FINISHED || match.state === MatchState.UNPLACED)
    .sort((a, b) => endMs(b) - endMs(a))
    .slice(0, 1);
}

/** Takes the scenes in turn, and the arrow keys. */
export function useRotation(scenes: Scene[], turnMs: number): Scene | undefined {
  const [state, setState] = useState<{ known: string[]; shown?: string }>({ known: [] });
  const keys = scenes.map(({ key }) => key);
  const news = scenes.find(({ key, urgent }) => urgent && !state.known.includes(key));
  const scene = news ?? scenes.find(({ key }) => key === state.shown) ?? scenes[0];
  const shown = scene?.key;
  const list = keys.join();
  useLayoutEffect(() => setState({ known: list.split(","), shown }), [list, shown]);

  const stayMs = scene?.race && isRunning(scene.race) ? LIVE_TURNS * turnMs : turnMs;
  useEffect(() => {
    const known = list.split(",");
    const move = (by: number) =>
      setState({ known, shown: known.at((known.indexOf(shown ?? "") + by) % known.length) });
    const press = ({ key }: KeyboardEvent) => {
      if (key === "ArrowRight" || key === "ArrowLeft") move(key === "ArrowRight" ? 1 : -1);
    };
    const timer = setTimeout(() => move(1), stayMs);
    addEventListener("keydown", press);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", press);
    };
  }, [list, shown, stayMs]);
  return scene;
}
