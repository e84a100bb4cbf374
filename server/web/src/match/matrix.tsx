import type { Match, Racer } from "#proto/match";
import { count } from "../format";
import { Panel } from "../ui/panel";
import { isSelfUse } from "./moments";
import { inResultOrder, RacerName, racerText } from "./racers";

/** How many styles/charts.css has. */
const SHADES = 4;

function tally(match: Match) {
  const pairs = new Map<string, { hits: number; wrecks: number }>();
  for (const hit of match.hits) {
    if (isSelfUse(hit) || hit.firer === undefined || hit.victim === undefined) continue;
    const key = `${hit.firer} ${hit.victim}`;
    const { hits, wrecks } = pairs.get(key) ?? { hits: 0, wrecks: 0 };
    pairs.set(key, { hits: hits + 1, wrecks: wrecks + Number(hit.wrecked) });
  }
  return pairs;
}

export function Matrix({ match }: { match: Match }) {
  const pairs = tally(match);
  if (pairs.size === 0) return null;
  const most = Math.max(...[...pairs.values()].map(({ hits }) => hits));
  const racers = inResultOrder(match);
  const cell = (firer: Racer, victim: Racer) => {
    const pair = pairs.get(`${firer.id} ${victim.id}`);
    if (!pair) return <td key={victim.id} class={firer === victim ? "self" : undefined} />;
    const words = `${count(pair.hits, "hit")} and ${count(pair.wrecks, "wreck")}`;
    return (
      <td
        key={victim.id}
        class={pair.wrecks > 0 ? "fatal" : undefined}
        data-shade={Math.ceil((SHADES * pair.hits) / most)}
        title={`${racerText(match, firer)} on ${racerText(match, victim)}: ${words}`}
      >
        {pair.hits}
      </td>
    );
  };
  return (
    <Panel title="Who hit whom">
      <p class="note">Each row fired at the columns. A red corner marks a wreck among the hits.</p>
      <div class="scroller" tabIndex={0} role="group" aria-label="Hits, which scroll sideways">
        <table class="matrix" aria-label="Who hit whom">
          <thead>
            <tr>
              <td />
              {racers.map(({ id }) => (
                <th key={id} scope="col">
                  <RacerName match={match} id={id} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {racers.map((firer) => (
              <tr key={firer.id}>
                <th scope="row">
                  <RacerName match={match} id={firer.id} />
                </th>
                {racers.map((victim) => cell(firer, victim))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
