/** A message as protobuf JSON has it: any field may be left out, and bytes and times are text. */
export type Json<T> = T extends Uint8Array | Date
  ? string
  : T extends object
    ? T extends (infer Item)[]
      ? Json<Item>[]
      : { [Field in keyof T]?: Json<T[Field]> }
    : T;
