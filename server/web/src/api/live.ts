// The live feed (live.proto), over a WebSocket that mends itself.
import { useEffect, useState } from "preact/hooks";
import {
  type LiveEvent,
  liveEventFromJSON,
  type LiveRace as LiveRaceMessage,
  type RaceChange,
} from "#proto/live";
import { type Match, matchFromJSON } from "#proto/match";
import { isOver } from "../match/summary";
import { withQuery } from "../router";
import type { Point } from "../track/frames";

/** The server speaks every five seconds, and a pulled cable gives no error. */
const SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;
const HITS_KEPT = 20;

export interface LiveRace {
  lobby: string;
  match: Match;
  /** By racer id. */
  positions: Map<number, Point>;
}

export interface Feed {
  /** By lobby. Absent until the first snapshot, and kept while the feed is down. */
  races?: LiveRace[];
  down: boolean;
}

function placed({ lobby, match = matchFromJSON({}), cars }: LiveRaceMessage): LiveRace {
  return { lobby, match, positions: new Map(cars.map(({ racer, xM, zM }) => [racer, { x: xM, z: zM }])) };
}

function changed(race: LiveRace, change: RaceChange | undefined): LiveRace {
  if (!change) return race;
  const { durationMs, hits, cars } = change;
  const positions = cars.length > 0 ? new Map<number, Point>() : race.positions;
  for (let i = 0; i < cars.length; i += 3) {
    const [racer = 0, xDm = 0, zDm = 0] = cars.slice(i, i + 3);
    positions.set(racer, { x: xDm / 10, z: zDm / 10 });
  }
  const latest = [...race.match.hits, ...hits].slice(-HITS_KEPT);
  return { ...race, match: { ...race.match, durationMs, hits: latest }, positions };
}

function apply(
  races: LiveRace[] | undefined,
  { snapshot, race, changes, lobbyClosed }: LiveEvent,
): LiveRace[] | undefined {
  const without = (lobby: string | undefined) => (races ?? []).filter((known) => known.lobby !== lobby);
  const sorted = (list: LiveRace[]) =>
    list.sort((a, b) => a.lobby.localeCompare(b.lobby, "en", { numeric: true }));
  if (snapshot) return sorted(snapshot.races.map(placed));
  if (race) return sorted([...without(race.lobby), placed(race)]);
  const changeOf = ({ lobby }: LiveRace) => changes?.races.find((change) => change.lobby === lobby);
  if (changes) return races?.map((known) => changed(known, changeOf(known)));
  return lobbyClosed === undefined ? races : without(lobbyClosed);
}

/** Returns the way to stop. */
function watch(lobby: string | null, show: (feed: Feed) => void): () => void {
  let feed: Feed = { down: false };
  let cursor: string | undefined;
  let retryMs = FIRST_RETRY_MS;
  let socket: WebSocket;
  let timer: number | undefined;

  const update = (races: Feed["races"], down: boolean) => {
    if (races !== feed.races || down !== feed.down) show((feed = { races, down }));
  };
  const after = (ms: number, action: () => void) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
  const hangUp = () => {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
  const retry = () => {
    hangUp();
    update(feed.races, true);
    after(retryMs, connect);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  };
  function connect() {
    socket = new WebSocket(
      location.origin.replace(/^http/, "ws") + withQuery("/api/v1/live", { lobby, cursor, changes: "true" }),
    );
    socket.onclose = retry;
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const event = liveEventFromJSON(JSON.parse(data));
      cursor = event.cursor || cursor;
      retryMs = FIRST_RETRY_MS;
      after(SILENCE_MS, retry);
      update(apply(feed.races, event), false);
    };
    after(SILENCE_MS, retry);
  }
  connect();
  return hangUp;
}

export function useFeed(lobby: string | null): Feed {
  const [latest, setLatest] = useState<{ lobby: string | null; feed: Feed }>();
  useEffect(() => watch(lobby, (feed) => setLatest({ lobby, feed })), [lobby]);
  return latest?.lobby === lobby ? latest.feed : { down: false };
}

export function isRunning({ match }: LiveRace): boolean {
  return !isOver(match);
}
