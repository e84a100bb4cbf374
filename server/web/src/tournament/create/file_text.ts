// The text of a file, in any encoding that Excel and Notepad save.

const MOST_BYTES = 1 << 20;
const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];

/** Its message is for the referee. */
export class RosterError extends Error {}

function startsWith(bytes: Uint8Array, mark: number[]): boolean {
  return mark.every((byte, i) => bytes[i] === byte);
}

function decode(bytes: Uint8Array): string {
  // Without a byte-order mark, UTF-16 shows by the zeros beside its Latin letters.
  const zerosAt = (parity: number) => bytes.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (startsWith(bytes, [0xfe, 0xff])) return new TextDecoder("utf-16be").decode(bytes);
  if (startsWith(bytes, [0xff, 0xfe]) || zerosAt(1) > bytes.length / 4)
    return new TextDecoder("utf-16le").decode(bytes);
  if (zerosAt(0) > bytes.length / 4) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function fileText(file: Blob): Promise<string> {
  if (file.size > MOST_BYTES)
    throw new RosterError("The file is too large for a roster; choose one with only the names and PCs.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (startsWith(bytes, ZIP) || startsWith(bytes, OLD_OFFICE))
    throw new RosterError("The file is a workbook; save it as CSV, or copy its columns and paste them here.");
  const text = decode(bytes);
  if (text.includes("\0"))
    throw new RosterError("The file is not text; save the roster as CSV or plain text.");
  return text;
}
