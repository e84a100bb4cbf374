// Marks the fields of docs/game.md in a message of the game's pickup channel.

type Type = "u8" | "s8" | "u32" | "i32" | "tag";
type Layout = [offset: number, type: Type, name: string][];

const HEAD: Layout = [
  [0x00, "tag", "tag"],
  [0x04, "u32", "size"],
];

/** By event. Only event 4 is known to have its size at +0x04. */
const LAYOUTS: Partial<Record<number, Layout>> = {
  4: [
    ...HEAD,
    [0x08, "u8", "firer"],
    [0x09, "u8", "victim"],
    [0x0a, "u8", "victim again"],
    [0x0c, "i32", "powerup"],
    [0x10, "s8", "unexplained"],
    [0x14, "u32", "serial"],
    [0x18, "i32", "burst"],
    [0x20, "i32", "unexplained"],
    [0x24, "u8", "splash?"],
  ],
  14: [...HEAD.slice(0, 1), [0x08, "u8", "racer"], [0x0c, "i32", "unexplained"]],
};

const POWERUP_NAMES = ["Nitro", "Shock", "Shunt", "Bolt", "Barge", "Mine", "Repair"];
const LINE_BYTES = 4;

export interface PayloadRow {
  offset: string;
  hex: string;
  /** Absent for bytes that nobody has mapped. */
  field?: { name: string; value: string };
}

function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, "0");
}

function valueAt(data: DataView, [offset, type, name]: Layout[0]): string {
  if (type === "u8") return String(data.getUint8(offset));
  if (type === "s8") return String(data.getInt8(offset));
  if (type === "u32") return String(data.getUint32(offset, true));
  if (type === "tag") return `0x${hex(data.getUint32(offset, true), 8)}`;
  const value = data.getInt32(offset, true);
  return name === "powerup" && POWERUP_NAMES[value] ? `${value} (${POWERUP_NAMES[value]})` : String(value);
}

/** Every byte is in exactly one row. A field that is cut short stays unmarked. */
export function payloadRows(eventId: number, base64: string): PayloadRow[] {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const sizeOf = (type: Type) => (type === "u8" || type === "s8" ? 1 : 4);
  const layout = (LAYOUTS[eventId] ?? HEAD.slice(0, 1)).filter(
    ([offset, type]) => offset + sizeOf(type) <= bytes.length,
  );
  const rows: PayloadRow[] = [];
  for (let at = 0; at < bytes.length;) {
    const next = layout.find(([offset]) => offset >= at);
    const field = next?.[0] === at ? next : undefined;
    const end = field ? at + sizeOf(field[1]) : Math.min(at + LINE_BYTES, next?.[0] ?? bytes.length);
    rows.push({
      offset: `+${hex(at, 2)}`,
      hex: [...bytes.subarray(at, end)].map((byte) => hex(byte, 2)).join(" "),
      field: field && { name: field[2], value: valueAt(new DataView(bytes.buffer), field) },
    });
    at = end;
  }
  return rows;
}
