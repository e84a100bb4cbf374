// Reads a roster as people type it, paste it from a spreadsheet, or save it. What it had to guess, it says.
import { RosterError } from "./file_text";

export interface Entry {
  name: string;
  machine: string;
}

export interface Parsed {
  entries: Entry[];
  notes: string[];
}

type Row = string[];

const SEPARATORS = ["\t", ";", ",", "|"];
/** Best first: a sign-up sheet often has a real name beside the name in the game. */
const NAME_HEADINGS = [
  /^(player ?name|gamer ?tag|nick ?name|in game name|handle)s?$/,
  /^(player|entrant|driver|racer|participant|spieler|joueur|jugador)s?$/,
  /^(name|nom|nombre)s?$/,
];
const PC_HEADING = /^(pc|machine|computer|host|rechner)s?( ?name)?$/;
/** Around a list that was copied from a chat. */
const CODE_FENCE = /^```\w*$/gm;
const LIST_MARK = /^(\d+[.)]|[-*•])\s+/;

function clean(cell: string): string {
  const text = cell
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
  // An export puts an apostrophe before what a spreadsheet would take for a formula.
  return text.replace(/^'(?='*[=+\-@])/, "");
}

/** Quotes count only around a whole cell, so a typed `"Ace" Ada` stays as it is. */
function split(text: string, separator: string): Row[] {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\n]*))([${separator}\n]|$)`, "gy");
  const rows: Row[] = [[]];
  for (const [, quoted, plain = "", end] of text.matchAll(cell)) {
    rows.at(-1)?.push(clean(quoted?.replaceAll('""', '"') ?? plain));
    if (end === "\n") rows.push([]);
    else if (end === "") break;
  }
  return rows;
}

function filled(row: Row): Row {
  return row.filter(Boolean);
}

function columnOf(row: Row, heading: RegExp): number {
  return row.findIndex((cell) =>
    heading.test(
      cell
        .toLowerCase()
        .replace(/[\s_:*-]+/g, " ")
        .trim(),
    ),
  );
}

/** A title may stand above the headings. But in a plain list, a "Player" on line 5 is somebody's name. */
function findHeadings(rows: Row[]) {
  for (const [at, row] of rows.entries()) {
    const name = NAME_HEADINGS.map((heading) => columnOf(row, heading)).find((column) => column >= 0);
    if (name === undefined) continue;
    const machine = columnOf(row, PC_HEADING);
    const above = rows.slice(0, at).filter((other) => filled(other).length > 0);
    const setApart = above.length <= 2 && filled(rows[at - 1] ?? []).length === 0;
    if (machine >= 0 || setApart || above.every((other) => filled(other).length < filled(row).length))
      return { at, name, machine, width: filled(row).length };
  }
  return undefined;
}

function chooseSeparator(text: string): string | undefined {
  const headed = SEPARATORS.find((separator) => (findHeadings(split(text, separator))?.width ?? 0) > 1);
  if (headed) return headed;
  if (text.includes("\t")) return "\t";
  return SEPARATORS.find((separator) => {
    const rows = split(text, separator).filter((row) => filled(row).length > 0);
    // A bar is more often part of a clan's tag.
    return separator !== "|" && 2 * rows.filter((row) => row.length > 1).length > rows.length;
  });
}

function withoutHeadings(rows: Row[]): Parsed {
  const [first = [], ...others] = rows;
  if (columnOf(first, PC_HEADING) >= 0)
    throw new RosterError(
      'The list has a heading for the PCs, and none for the names; put "Name" above them.',
    );
  if (others.length === 0 && filled(first).length > 2)
    return { entries: filled(first).map((name) => ({ name, machine: "" })), notes: [] };
  const width = Math.max(...rows.map((row) => row.length));
  const used = Array.from({ length: width }, (_, i) => i).filter((i) => rows.some((row) => row[i]));
  const numbered = used.length > 1 && rows.every((row) => /^\d+\.?$/.test(row[used[0] ?? 0] ?? ""));
  const [name = 0, machine = -1, ...more] = used.slice(Number(numbered));
  if (more.length > 0)
    throw new RosterError(
      `The list has ${used.length} columns and no headings; put "Name" above the names, and "PC" above the PCs.`,
    );
  const marked = rows.every((row) => LIST_MARK.test(row[name] ?? ""));
  return {
    entries: rows.map((row) => ({
      name: (marked ? row[name]?.replace(LIST_MARK, "") : row[name]) ?? "",
      machine: row[machine] ?? "",
    })),
    notes: machine >= 0 ? ["The second column was read as their PCs."] : [],
  };
}

function readRows(rows: Row[]): Parsed {
  const hasText = (row: Row) => filled(row).length > 0;
  const headings = findHeadings(rows);
  if (!headings) return withoutHeadings(rows.filter(hasText));
  const { at, name, machine } = headings;
  const heading = rows[at] ?? [];
  const skipped = rows.slice(0, at).some(hasText) ? ", and what stands above it was left out" : "";
  return {
    entries: rows
      .slice(at + 1)
      .filter((row) => hasText(row) && row.join() !== heading.join())
      .map((row) => ({ name: row[name] ?? "", machine: row[machine] ?? "" })),
    notes: [`"${heading[name] ?? ""}" was read as the heading of the names${skipped}.`],
  };
}

export function parseRoster(raw: string): Parsed {
  // Old Windows programs end a file with Ctrl+Z, and Excel may name its separator on a line of its own.
  const lines = raw.replace(/\r\n?/g, "\n").replaceAll("\u001a", "").replace(CODE_FENCE, "");
  const [hint = "", hinted] = /^"?sep=([\t;,|])"?\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const separator = hinted ?? chooseSeparator(text);
  const { entries, notes } = readRows(split(text, separator ?? "\t"));

  const named = entries.filter(({ name }) => name);
  if (named.length === 0) throw new RosterError("The list has no names; put one on each line.");
  if (named.length < entries.length)
    notes.push(`Rows without a name were left out: ${entries.length - named.length}.`);
  const unsplit = separator ? undefined : named.find(({ name }) => /[,;]/.test(name));
  if (unsplit) notes.push(`"${unsplit.name}" was read as one name, as most lines have only one column.`);
  return { entries: named, notes };
}
