// How a racer's race ended, in the same words on every page.
import { type Ending, ENDINGS, type Match, type Outcome } from "../api/types";
import { number } from "../format";

const WORDS: Record<Ending, { label: string; meaning: string }> = {
  finished: { label: "Finished", meaning: "This racer got to the end." },
  timed_out: { label: "Out of time", meaning: "The race ended first. The distance is an estimate." },
  eliminated: { label: "Eliminated", meaning: "The car was wrecked with respawn off." },
  left: { label: "Left", meaning: "This racer left before the end." },
};

/** Empty where no ending is known, and for a finisher whose place says it. */
export function endingText({ ending, place }: Outcome): string {
  return ending && (ending !== "finished" || place === undefined) ? WORDS[ending].label : "";
}

export function EndingBadge({ outcome }: { outcome: Outcome }) {
  const { ending, distanceM } = outcome;
  if (!ending || !endingText(outcome)) return null;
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
  return ENDINGS.filter((ending) => ending !== "finished")
    .map((ending) => ({ ending, cars: racers.filter((racer) => racer.ending === ending).length }))
    .filter(({ cars }) => cars > 0)
    .map(({ ending, cars }) => `${cars} ${WORDS[ending].label.toLowerCase()}`)
    .join(" · ");
}

/** It is called a score, as points are what a place earns on the leaderboard. */
export function scoreText({ arenaPoints }: Outcome): string {
  return arenaPoints === undefined ? "" : `Score ${number(arenaPoints)}`;
}
