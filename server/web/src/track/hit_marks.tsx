import { useMemo } from "preact/hooks";
import type { Match, Replay } from "#proto/match";
import { raceTime } from "../format";
import type { Moment } from "../match/moments";
import { racerText } from "../match/racers";
import { causeLabel } from "../ui/powerup";
import { frameAt } from "./playback";
import type { Projection } from "./projection";

const FRESH_MS = 1500;

interface Props {
  match: Match;
  replay: Replay;
  projection: Projection;
  moments: Moment[];
}

function describe(match: Match, { atMs, cause, victim }: Moment): string {
  const racer = match.racers.find(({ id }) => id === victim);
  return `${raceTime(atMs)} ${causeLabel(cause)}${racer ? ` on ${racerText(match, racer)}` : ""}`;
}

/** Where each hit landed, up to `atMs`. The latest have a ring, and a line from the firer. */
export function HitMarks({ match, replay, projection, moments, atMs }: Props & { atMs: number }) {
  const marks = useMemo(
    () =>
      moments.flatMap((moment) => {
        const place = (racer: number | undefined) => {
          const { position } = frameAt(replay, racer, moment.atMs);
          return position && projection.place(position);
        };
        const to = place(moment.victim);
        if (!to) return [];
        const dot = (
          <circle
            key={moment.key}
            class="hit-mark"
            data-cause={moment.cause}
            cx={to[0]}
            cy={to[1]}
            r={moment.hit?.wrecked === false ? 0.55 : 0.9}
          >
            <title>{describe(match, moment)}</title>
          </circle>
        );
        return [{ moment, to, from: place(moment.hit?.firer) ?? to, dot }];
      }),
    [match, replay, projection, moments],
  );
  const past = marks.filter(({ moment }) => moment.atMs <= atMs);
  return (
    <>
      <g>{past.map(({ dot }) => dot)}</g>
      {past
        .filter(({ moment }) => moment.atMs > atMs - FRESH_MS)
        .map(({ moment, from, to }) => (
          <g
            key={moment.key}
            class="blast"
            data-cause={moment.cause}
            opacity={1 - (atMs - moment.atMs) / FRESH_MS}
          >
            <line x1={from[0]} y1={from[1]} x2={to[0]} y2={to[1]} />
            <circle cx={to[0]} cy={to[1]} r={2.5 + (3 * (atMs - moment.atMs)) / FRESH_MS} />
          </g>
        ))}
    </>
  );
}
