// What a PC's report means to the organiser.
import { AgentReport_Install, GameReport_HookState } from "#proto/pc";
import type { Pc } from "../api/pcs";
import { count } from "../format";

/** About a minute of racing. Less is only a batch on its way. */
const WORRYING_BACKLOG = 300;

export function drops(pc: Pc): number {
  return pc.games.reduce((sum, game) => sum + Number(game.droppedRecords), Number(pc.droppedRecords));
}

export function hookLabel({ games, install, reportedAt }: Pc): string {
  const some = (state: GameReport_HookState) => games.some((game) => game.hookState === state);
  if (!reportedAt) return "Unknown";
  if (some(GameReport_HookState.FAILED)) return "Failed";
  if (games.some((game) => game.racing)) return "Racing";
  if (some(GameReport_HookState.CAPTURING)) return "Capturing";
  if (some(GameReport_HookState.STARTING)) return "Starting";
  if (some(GameReport_HookState.SWITCHED_OFF) || install === AgentReport_Install.SWITCHED_OFF)
    return "Switched off";
  if (install === AgentReport_Install.MISSING) return "Missing";
  return install === AgentReport_Install.PRESENT ? "Installed" : "No game";
}

/** Each with its remedy, the gravest first. */
export function troubles(pc: Pc, serverVersion: string): string[] {
  return [...pc.damage, ...ownTroubles(pc, serverVersion)];
}

/** A blocked PC is as the organiser wants it. */
function ownTroubles(pc: Pc, serverVersion: string): string[] {
  if (pc.blocked) return [];
  if (!pc.connected)
    return ["Not connected. Start its agent and check its cable; its races wait on its disk."];
  const hook = hookLabel(pc);
  return [
    ...pc.games.map(
      (game) => game.hookState === GameReport_HookState.FAILED && `The hook failed: ${game.hookText}`,
    ),
    hook === "Missing" && "The hook is missing. Start the agent again on that PC to install it.",
    hook === "Switched off" && "The hook is switched off, so this PC records nothing.",
    drops(pc) > 0 && `It dropped ${count(drops(pc), "record")}, so hits may be missing.`,
    Number(pc.backlogRecords) > WORRYING_BACKLOG && "Records are piling up. Check its link to the server.",
    pc.profileProblem !== "" && `It does not use the server's profile: ${pc.profileProblem}`,
    pc.profileProblem === "" && !pc.profileCurrent && "It does not have the server's profile yet.",
    pc.version !== serverVersion && "Its version is not the server's. Download it again from the Join page.",
  ].filter((trouble) => trouble !== false);
}

/** From the PC's side: "2 min slow". */
export function clockText(offsetMs: number): string {
  const units = [
    [86_400_000, "d"],
    [3_600_000, "h"],
    [60_000, "min"],
    [1000, "s"],
  ] as const;
  const unit = units.find(([ms]) => Math.abs(offsetMs) >= ms);
  if (!unit) return "In step";
  return `${Math.round(Math.abs(offsetMs) / unit[0])} ${unit[1]} ${offsetMs > 0 ? "slow" : "fast"}`;
}
