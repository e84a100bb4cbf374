// The cells that tables of players and of racers share.
import type { Totals } from "#proto/match";
import { number } from "../format";

/** Phones have no room for a header row, so each cell carries its label. */
export function Stat({ label, value, marked }: { label: string; value: number | string; marked?: boolean }) {
  const text = typeof value === "number" ? number(value) : value;
  const tone = marked ? " marked" : text === "0" || text === "–" ? " zero" : "";
  return (
    <td class={`stat${tone}`} data-label={label}>
      {text}
    </td>
  );
}

const TOTALS: [keyof Totals, string][] = [
  ["hitsLanded", "Hits landed"],
  ["hitsTaken", "Hits taken"],
  ["damageDealt", "Damage dealt"],
  ["wrecksCaused", "Wrecks caused"],
  ["wrecksSuffered", "Wrecks suffered"],
  ["shieldBlocks", "Shield blocks"],
];

export function StatHeading({ label }: { label: string }) {
  return (
    <th scope="col" class="stat" data-label={label}>
      {label}
    </th>
  );
}

export function TotalsHeadings() {
  return (
    <>
      {TOTALS.map(([key, label]) => (
        <StatHeading key={key} label={label} />
      ))}
    </>
  );
}

export function TotalsCells({ totals }: { totals: Totals }) {
  return (
    <>
      {TOTALS.map(([key, label]) => (
        <Stat key={key} label={label} value={totals[key]} />
      ))}
    </>
  );
}

/** A rank or a place; the first three get a medal's colour. */
export function Position({ place, text }: { place?: number; text?: string }) {
  return (
    <span class="position" data-place={place}>
      {text ?? place ?? "–"}
    </span>
  );
}

export function Bar({ value, most }: { value: number; most: number }) {
  return (
    <svg class={value === most ? "bar best" : "bar"} aria-hidden="true">
      <rect width={`${most > 0 ? (100 * Math.max(value, 0)) / most : 0}%`} height="100%" />
    </svg>
  );
}
