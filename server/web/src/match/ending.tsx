// How a racer's race ended, in the same words on every page.
import { Ending, type Match, type Racer } from "#proto/match";
import { number } from "../format";

/** How one racer's race came out. A player's result and a heat's slot have the same fields. */
export type Outcome = Pick<Racer, "place" | "ending" | "distanceM" | "arenaPoints">;

const SHORT_OF_THE_FINISH = [Ending.TIMED_OUT, Ending.ELIMINATED, Ending.LEFT];

const WORDS: Record<Ending, { label: string; meaning: string }> = {
  [Ending.UNSPECIFIED]: { label: "", meaning: "" },
  [Ending.FINISHED]: { label: "Finished", meaning: "This racer got to the end." },
  [Ending.TIMED_OUT]: { label: "Out of time", meaning: "The race ended first. The distance is an estimate." },
  [Ending.ELIMINATED]: { label: "Eliminated", meaning: "The car was wrecked with respawn off." },
  [Ending.LEFT]: { label: "Left", meaning: "This racer left before the end." },
};

/** Empty where no ending is known, and for a finisher whose place says it. */
export function endingText({ ending, place }: Outcome): string {
  return ending !== Ending.FINISHED || place === undefined ? WORDS[ending].label : "";
}

export function EndingBadge({ outcome }: { outcome: Outcome }) {
  const { ending, distanceM } = outcome;
  if (!endingText(outcome)) return null;
  return (
    <>
      {" "}
      <span class="badge ending" title={WORDS[ending].meaning}>
        {WORDS[ending].label}
        {distanceM !== undefined && <span> at {number(distanceM)} m</span>}
      </span>
    </>
  );
}

/** "2 out of time · 1 left"; empty where all finished. */
export function endingsText({ racers }: Match): string {
  return SHORT_OF_THE_FINISH.map((ending) => ({
    ending,
    cars: racers.filter((racer) => racer.ending === ending).length,
  }))
    .filter(({ cars }) => cars > 0)
    .map(({ ending, cars }) => `${cars} ${WORDS[ending].label.toLowerCase()}`)
    .join(" · ");
}

/** It is called a score, as points are what a place earns on the leaderboard. */
export function scoreText({ arenaPoints }: Outcome): string {
  return arenaPoints === undefined ? "" : `Score ${number(arenaPoints)}`;
}
