// Route shapes and replays travel as bare lists of numbers. This makes points and frames of them.
import type { RacerReplay, Replay, RouteShape } from "#proto/match";

/** Metres, seen from above. */
export interface Point {
  x: number;
  z: number;
}

/** One car at one instant. */
export interface Frame {
  position?: Point;
  health?: number;
  order?: number;
}

export function pointsOf({ xM, zM }: RouteShape): Point[] {
  return xM.map((x, i) => ({ x, z: zM[i] ?? 0 }));
}

function runningSum(deltas: number[]): number[] {
  let sum = 0;
  return deltas.map((delta) => (sum += delta));
}

function unpack(racer: RacerReplay, frameCount: number): Frame[] {
  const xs = runningSum(racer.xDmDeltas);
  const zs = runningSum(racer.zDmDeltas);
  const healths = runningSum(racer.healthDeltas);
  const orders = runningSum(racer.runningOrderDeltas);
  return Array.from({ length: frameCount }, (_, i) => {
    const [x, z, health = -1, order = 0] = [xs[i], zs[i], healths[i], orders[i]];
    const unseen = racer.unseen.some(({ first, count }) => i >= first && i < first + count);
    return {
      position: unseen || x === undefined || z === undefined ? undefined : { x: x / 10, z: z / 10 },
      health: health < 0 ? undefined : health,
      order: order > 0 ? order : undefined,
    };
  });
}

// Playing asks for the frames at every screen refresh, so each replay is unpacked once.
const unpacked = new WeakMap<Replay, Map<number, Frame[]>>();

export function framesByRacer(replay: Replay): Map<number, Frame[]> {
  const frames =
    unpacked.get(replay) ??
    new Map(replay.racers.map((racer) => [racer.racer, unpack(racer, replay.frameCount)]));
  unpacked.set(replay, frames);
  return frames;
}
