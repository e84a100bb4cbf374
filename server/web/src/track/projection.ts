import type { Point } from "./frames";

/** The longer side of a map, in its own units. Marks have fixed sizes in these, whatever the route's. */
const SIZE = 100;
const MARGIN = 6;
/** Keeps cars on the grid from filling the map. */
const LEAST_SPAN_M = 100;

export interface Bounds {
  minX: number;
  maxX: number;
  minZ: number;
  maxZ: number;
}

export interface Projection {
  viewBox: string;
  place: (point: Point) => readonly [number, number];
}

export function boundsOf(points: Point[], known?: Bounds): Bounds {
  const bounds = { minX: Infinity, maxX: -Infinity, minZ: Infinity, maxZ: -Infinity, ...known };
  for (const { x, z } of points) {
    bounds.minX = Math.min(bounds.minX, x);
    bounds.maxX = Math.max(bounds.maxX, x);
    bounds.minZ = Math.min(bounds.minZ, z);
    bounds.maxZ = Math.max(bounds.maxZ, z);
  }
  return bounds;
}

/** Lays the longer side across, as screens are wide. That is a turn, so left bends stay left bends. */
export function project({ minX, maxX, minZ, maxZ }: Bounds, mayTurn = true): Projection {
  const turned = mayTurn && maxZ - minZ > maxX - minX;
  const scale = SIZE / Math.max(maxX - minX, maxZ - minZ, LEAST_SPAN_M);
  const depth = Math.max(scale * (turned ? maxX - minX : maxZ - minZ), SIZE / 3);
  return {
    viewBox: [-SIZE / 2 - MARGIN, -depth / 2 - MARGIN, SIZE + 2 * MARGIN, depth + 2 * MARGIN].join(" "),
    place: ({ x, z }) => {
      const [across, down] = [scale * (x - (minX + maxX) / 2), scale * (z - (minZ + maxZ) / 2)];
      return turned ? [down, -across] : [across, down];
    },
  };
}
