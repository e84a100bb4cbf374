import { useRef } from "preact/hooks";
import type { LiveRace } from "../api/live";
import type { Car } from "../track/field";
import { type Point, pointsOf } from "../track/frames";
import { type Bounds, boundsOf, project } from "../track/projection";
import { TrackMap } from "../track/track_map";

const TRAIL_POINTS = 600;
const TRAIL_STEP_M = 10;
/** A longer step is a gap in the feed or a respawn. */
const TRAIL_BREAK_M = 150;

interface Survey {
  bounds?: Bounds;
  trail: (Point | undefined)[];
  /** Whose trail it is. */
  racer?: number;
}

/** Until the server knows the route's shape, one car draws it. */
function extend({ bounds, trail, racer }: Survey, { positions }: LiveRace): Survey {
  const drawer = racer !== undefined && positions.has(racer) ? racer : [...positions.keys()][0];
  const [last, next] = [trail.at(-1), positions.get(drawer ?? 0)];
  const stepM = last && next ? Math.hypot(next.x - last.x, next.z - last.z) : Infinity;
  const added = stepM < TRAIL_STEP_M ? [] : stepM > TRAIL_BREAK_M ? [undefined, next] : [next];
  return {
    bounds: boundsOf([...positions.values()], bounds),
    trail: [...trail, ...added].slice(-TRAIL_POINTS),
    racer: drawer,
  };
}

/** Key it by match, so that a new race starts a new trail. */
export function LiveMap({ race, cars }: { race: LiveRace; cars: Car[] }) {
  const survey = useRef<Survey>({ trail: [] });
  const shape = race.match.routeShape;
  const road = shape ? pointsOf(shape) : [];
  if (shape && road.length > 0)
    return <TrackMap projection={project(boundsOf(road))} road={road} circuit={shape.circuit} cars={cars} />;
  if (race.positions.size > 0) survey.current = extend(survey.current, race);
  const { bounds, trail } = survey.current;
  // A map that still grows would flip back and forth if it were turned to fit.
  return bounds ? <TrackMap projection={project(bounds, false)} road={trail} cars={cars} /> : null;
}
