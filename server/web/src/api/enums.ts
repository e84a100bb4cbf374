/** An enum's value as styles and addresses spell it, such as "running" for MatchState.RUNNING. */
export function wordOf<Name extends string, Value>(values: Record<Name, Value>, value: Value) {
  const names = Object.keys(values) as Name[];
  return (names.find((name) => values[name] === value) ?? "unspecified").toLowerCase() as Lowercase<Name>;
}
