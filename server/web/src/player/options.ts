import type { LeaderboardRow } from "#proto/query";
import type { Option } from "../filters/choice";
import { isolate } from "../ui/name";

export type Person = Pick<LeaderboardRow, "playerId" | "name" | "machine">;

/** Absent unless it takes that to tell `person` from a namesake. */
export function distinctionAmong(people: Person[], person: Person): string | undefined {
  const shared = people.some((other) => other !== person && other.name === person.name);
  return shared ? person.machine || "imported" : undefined;
}

export function personOptions(people: Person[]): Option[] {
  return [...people]
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((person) => {
      const detail = distinctionAmong(people, person);
      return {
        value: person.playerId,
        label: detail ? `${isolate(person.name)} (${isolate(detail)})` : person.name,
      };
    });
}
