// Places and health through a race. Each has a row for each racer, as twenty colours alone tell nobody apart.
import type { Match, Racer, Replay } from "#proto/match";
import { duration } from "../format";
import { inResultOrder, RacerName } from "../match/racers";
import { changeQuery } from "../router";
import { Panel } from "../ui/panel";
import { Plot, polyline } from "../ui/plot";
import { colourOf, fieldOf } from "./field";
import { type Frame, framesByRacer } from "./frames";
import { lengthMs } from "./playback";

interface Props {
  match: Match;
  replay: Replay;
  followed?: number;
}

/** Places are drawn at this many instants, which hides the flicker of cars that run side by side. */
const PLACE_STEPS = 40;

function shows(replay: Replay, field: keyof Frame): boolean {
  return [...framesByRacer(replay).values()].some((frames) =>
    frames.some((frame) => frame[field] !== undefined),
  );
}

function TimeAxis({ replay }: { replay: Replay }) {
  return (
    <div class="axis across" aria-hidden="true">
      {[0, 0.5, 1].map((share) => (
        <span key={share}>{duration(share * lengthMs(replay))}</span>
      ))}
    </div>
  );
}

function Follow({ match, racer, followed }: { match: Match; racer: Racer; followed?: number }) {
  const pressed = racer.id === followed;
  return (
    <button
      class="follow"
      data-colour={colourOf(racer)}
      aria-pressed={pressed}
      onClick={() => changeQuery({ racer: pressed ? null : racer.id })}
    >
      <RacerName match={match} id={racer.id} />
    </button>
  );
}

export function PlacesChart({ match, replay, followed }: Props) {
  if (!shows(replay, "order")) return null;
  const framesOf = (racer: Racer) => framesByRacer(replay).get(racer.id) ?? [];
  const racers = fieldOf(match, (racer) => ({ order: framesOf(racer).at(-1)?.order })).map(
    ({ racer }) => racer,
  );
  const line = (racer: Racer) =>
    Array.from({ length: PLACE_STEPS + 1 }, (_, step) => {
      const order = framesOf(racer)[Math.round((step * (replay.frameCount - 1)) / PLACE_STEPS)]?.order;
      return order === undefined
        ? undefined
        : ([(100 * step) / PLACE_STEPS, (100 * (order - 0.5)) / racers.length] as const);
    });
  return (
    <Panel title="Places over time" aside={<span class="facts">Choose a racer to follow</span>}>
      <div class="places-chart">
        <div class="axis" aria-hidden="true">
          {racers.map((_, i) => (
            <span key={i}>{i + 1}</span>
          ))}
        </div>
        <div class="canvas">
          <Plot label="Each racer's place through the race">
            {racers.map((racer) => (
              <path
                key={racer.id}
                class={
                  followed === undefined ? "line" : racer.id === followed ? "line followed" : "line dimmed"
                }
                data-colour={colourOf(racer)}
                d={polyline(line(racer))}
              />
            ))}
          </Plot>
        </div>
        <div>
          {racers.map((racer) => (
            <Follow key={racer.id} match={match} racer={racer} followed={followed} />
          ))}
        </div>
        <TimeAxis replay={replay} />
      </div>
    </Panel>
  );
}

function HealthStrip({ match, replay, racer }: Props & { racer: Racer }) {
  const frames = framesByRacer(replay).get(racer.id) ?? [];
  const full = Math.max(...frames.map(({ health = 0 }) => health), 1);
  const x = (frame: number) => ((100 * frame) / frames.length).toFixed(2);
  const steps = frames.map(({ health = 0 }, i) =>
    i > 0 && health === (frames[i - 1]?.health ?? 0)
      ? ""
      : `H${x(i)}V${(100 - (100 * health) / full).toFixed(0)}`,
  );
  const wrecks = match.wrecks.filter(({ victim }) => victim === racer.id).map(({ atMs }) => atMs);
  return (
    <Plot label={wrecks.length > 0 ? `Wrecked at ${wrecks.map(duration).join(", ")}` : "Never wrecked"}>
      <path class="area" data-colour={colourOf(racer)} d={`M0 100${steps.join("")}H100V100Z`} />
      <path class="wrecks" d={wrecks.map((atMs) => `M${x(atMs / replay.stepMs)} 0V100`).join("")} />
    </Plot>
  );
}

export function HealthChart({ match, replay, followed }: Props) {
  if (!shows(replay, "health")) return null;
  return (
    <Panel title="Health over time" aside={<span class="facts">A white line is a wreck</span>}>
      <div class="health-chart">
        {inResultOrder(match).map((racer) => (
          <div
            key={racer.id}
            class={followed === undefined || racer.id === followed ? "strip" : "strip dimmed"}
          >
            <HealthStrip match={match} replay={replay} racer={racer} />
            <Follow match={match} racer={racer} followed={followed} />
          </div>
        ))}
        <TimeAxis replay={replay} />
      </div>
    </Panel>
  );
}
