import type { Match } from "#proto/match";
import { lapTime } from "../format";
import { inResultOrder, RacerName } from "./racers";

export function fastestLapMs(match: Match): number {
  return Math.min(...match.racers.map((racer) => racer.bestLapMs ?? Infinity));
}

export function Laps({ match }: { match: Match }) {
  const most = Math.max(0, ...match.racers.map((racer) => racer.lapTimesMs.length));
  if (most === 0) return null;
  const laps = Array.from({ length: most }, (_, lap) => lap);
  const fastestMs = fastestLapMs(match);
  return (
    <details class="panel fold">
      <summary>
        <h2>Lap times</h2>
      </summary>
      <p class="note">Estimated from the cars' positions. The first lap is from a standing start.</p>
      <div class="scroller" tabIndex={0} role="group" aria-label="Laps, which scroll sideways">
        <table class="laps" aria-label="Lap times">
          <thead>
            <tr>
              <th scope="col">Racer</th>
              {laps.map((lap) => (
                <th key={lap} scope="col">
                  Lap {lap + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {inResultOrder(match).map(({ id, lapTimesMs }) => (
              <tr key={id}>
                <th scope="row">
                  <RacerName match={match} id={id} />
                </th>
                {laps.map((lap) => {
                  const ms = lapTimesMs[lap];
                  return (
                    <td key={lap} class={ms === fastestMs ? "marked" : undefined}>
                      {ms ? lapTime(ms) : "–"}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
