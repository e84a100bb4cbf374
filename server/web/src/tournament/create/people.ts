// Whom the server knows already, as suggestions for a roster.
import { usePcs } from "../../api/pcs";
import { dataOf } from "../../api/resource";
import { useKnownPlayers } from "../../referee/who";
import { isAlike } from "../names";
import type { Entry } from "./parse_roster";

export interface Suggestion extends Entry {
  /** Absent for somebody whose PC is connected, but who has not raced. */
  playerId?: string;
  /** Their PC is connected. */
  present: boolean;
}

export function useSuggestions(): Suggestion[] {
  const players = dataOf(useKnownPlayers())?.players ?? [];
  const pcs = dataOf(usePcs())?.pcs.filter((pc) => pc.connected && !pc.blocked && pc.player) ?? [];
  const known = players.map(({ playerId, name, machine }) => ({
    playerId,
    name,
    machine,
    present: pcs.some((pc) => pc.machine === machine),
  }));
  const newcomers = pcs
    .filter((pc) => !known.some(({ name, machine }) => machine === pc.machine && isAlike(name, pc.player)))
    .map(({ player, machine }) => ({ name: player, machine, present: true }));
  return [...known, ...newcomers].sort((a, b) => a.name.localeCompare(b.name));
}

/** RuleRequest.Newcomer. Of several players with one name, the PC tells which is meant. */
export function newcomerOf(entry: Entry & { playerId?: string }, suggestions: Suggestion[]) {
  const name = entry.name.trim();
  const machine = entry.machine.trim();
  const there = suggestions.find(
    (known) => machine && known.machine === machine && isAlike(known.name, name),
  );
  return { player: entry.playerId ?? there?.playerId ?? name, machine };
}
