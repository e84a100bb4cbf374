// Route shapes and replays travel as bare lists of numbers.
import type { Frame, Point, Replay, RouteShape } from "./types";

type WireLine = Partial<{ xM: number[]; zM: number[] }>;
export type WireShape = WireLine & Partial<{ circuit: boolean; lengthM: number; branches: WireLine[] }>;

type WireRacerReplay = Partial<{
  racer: number;
  xDmDeltas: number[];
  zDmDeltas: number[];
  healthDeltas: number[];
  runningOrderDeltas: number[];
  unseen: { first?: number; count?: number }[];
}>;
export type WireReplay = Partial<{ stepMs: number; frameCount: number; racers: WireRacerReplay[] }>;

function decodeLine({ xM = [], zM = [] }: WireLine): Point[] {
  return xM.map((x, i) => ({ x, z: zM[i] ?? 0 }));
}

export function decodeShape({ circuit = false, lengthM = 0, branches = [], ...line }: WireShape): RouteShape {
  return { circuit, lengthM, points: decodeLine(line), branches: branches.map(decodeLine) };
}

function runningSum(deltas: number[] = []): number[] {
  let sum = 0;
  return deltas.map((delta) => (sum += delta));
}

function decodeFrames(racer: WireRacerReplay, frameCount: number): Frame[] {
  const xs = runningSum(racer.xDmDeltas);
  const zs = runningSum(racer.zDmDeltas);
  const healths = runningSum(racer.healthDeltas);
  const orders = runningSum(racer.runningOrderDeltas);
  return Array.from({ length: frameCount }, (_, i) => {
    const [x, z, health = -1, order = 0] = [xs[i], zs[i], healths[i], orders[i]];
    const unseen = racer.unseen?.some(({ first = 0, count = 0 }) => i >= first && i < first + count);
    return {
      position: unseen || x === undefined || z === undefined ? undefined : { x: x / 10, z: z / 10 },
      health: health < 0 ? undefined : health,
      order: order > 0 ? order : undefined,
    };
  });
}

export function decodeReplay({ stepMs = 500, frameCount = 0, racers = [] }: WireReplay): Replay {
  const frames = new Map(racers.map((racer) => [racer.racer ?? 0, decodeFrames(racer, frameCount)]));
  return { stepMs, frameCount, frames };
}
