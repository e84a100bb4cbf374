import type { Match } from "#proto/match";
import { isSelfUse, type Moment } from "../match/moments";
import { RacerName } from "../match/racers";
import { CauseIcon, causeLabel } from "../ui/powerup";

const VOLLEY_MS = 2000;

interface Line {
  moment: Moment;
  times: number;
}

function verb({ hit }: Moment): string {
  if (!hit) return "crashed";
  if (isSelfUse(hit)) return "self-wrecked";
  return hit.wrecked ? "wrecked" : hit.shielded ? "blocked by" : "hit";
}

function sameVolley(a: Moment, b: Moment): boolean {
  const alike = a.cause === b.cause && a.victim === b.victim && a.hit?.firer === b.hit?.firer;
  return alike && verb(a) === verb(b) && Math.abs(a.atMs - b.atMs) < VOLLEY_MS;
}

/** Newest first. A volley is one line, or two of them would fill the feed. */
function latestLines(moments: Moment[], length: number): Line[] {
  const lines: Line[] = [];
  for (const moment of [...moments].reverse()) {
    const volley = lines.find((line) => sameVolley(line.moment, moment));
    if (volley) volley.times++;
    else if (lines.length === length) break;
    else lines.push({ moment, times: 1 });
  }
  return lines;
}

function FeedLine({ match, line: { moment, times } }: { match: Match; line: Line }) {
  const { cause, victim, hit } = moment;
  const alone = !hit || isSelfUse(hit);
  return (
    <li data-cause={cause} class={hit?.wrecked === false ? undefined : "fatal"} title={causeLabel(cause)}>
      <CauseIcon cause={cause} />
      <span class="unseen">{causeLabel(cause)}: </span>
      <RacerName match={match} id={alone ? victim : hit.firer} /> <span class="verb">{verb(moment)}</span>{" "}
      {!alone && <RacerName match={match} id={victim} />}
      {times > 1 && <span class="verb"> ×{times}</span>}
    </li>
  );
}

/** `moments` come oldest first. */
export function HitFeed({ match, moments, length }: { match: Match; moments: Moment[]; length: number }) {
  return (
    <ol class="hit-feed" aria-label="Latest hits">
      {latestLines(moments, length).map((line, i) => (
        <FeedLine key={i} match={match} line={line} />
      ))}
    </ol>
  );
}
