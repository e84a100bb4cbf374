// Choosing a person for a ruling. One key stands for any of the ways in which desk.proto names one.
import { readKnownPlayers } from "../api/known_players";
import { dataOf } from "../api/resource";
import { personOptions } from "../player/options";
import { type Option, SelectField, TextField } from "../ui/form";
import { useCall } from "./session";

/** `new` is a name that no player has yet. */
export function whoKey(kind: "racer" | "entrant" | "player" | "new", id: string | number): string {
  return `${kind}:${id}`;
}

const NEW = whoKey("new", "");

/** Undefined while nobody is chosen. */
export function whoOf(key: string): { racer: number } | { entrant: number } | { player: string } | undefined {
  const colon = key.indexOf(":");
  const [kind, id] = [key.slice(0, colon), key.slice(colon + 1).trim()];
  if (!id) return undefined;
  if (kind === "racer") return { racer: Number(id) };
  return kind === "entrant" ? { entrant: Number(id) } : { player: id };
}

export function useKnownPlayers() {
  return useCall("ListPlayers", {}, readKnownPlayers);
}

interface Props {
  /** Offered ahead of the known players. */
  first?: Option[];
  value: string;
  onChange: (key: string) => void;
}

export function WhoField({ first = [], value, onChange }: Props) {
  const known = personOptions(dataOf(useKnownPlayers())?.players ?? []);
  const isNew = value.startsWith(NEW);
  const options = [
    ...first,
    { value: NEW, text: "A new player…" },
    ...known
      .filter(({ value }) => !first.some((option) => option.value === whoKey("player", value)))
      .map(({ value, label }) => ({ value: whoKey("player", value), text: label })),
  ];
  return (
    <>
      <SelectField label="Player" value={isNew ? NEW : value} options={options} onChange={onChange} />
      {isNew && (
        <TextField
          label="Their name"
          required
          value={value.slice(NEW.length)}
          onChange={(name) => onChange(whoKey("new", name))}
        />
      )}
    </>
  );
}
