import { when } from "../format";

/** In the reader's time zone, with the instant itself for machines. */
export function Time({ date }: { date: Date | undefined }) {
  return date && <time dateTime={date.toISOString()}>{when(date)}</time>;
}
