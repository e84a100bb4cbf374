import type { HeatRef } from "#proto/match";
import { Link } from "../router";
import { isolate } from "../ui/name";

export function heatText({ tournamentName, heatName }: HeatRef): string {
  return `${isolate(tournamentName)}, ${heatName}`;
}

export function HeatLink({ heat }: { heat: HeatRef }) {
  return <Link href={`/tournaments/${encodeURIComponent(heat.tournamentId)}`}>{heatText(heat)}</Link>;
}
