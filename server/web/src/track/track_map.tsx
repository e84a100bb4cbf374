import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { polyline } from "../ui/plot";
import { type Car, colourOf } from "./field";
import type { Point } from "./frames";
import type { Projection } from "./projection";

interface Props {
  projection: Projection;
  /** The route, or without one where the cars have been. */
  road: (Point | undefined)[];
  circuit?: boolean;
  /** The route's other ways, as at a fork. */
  branches?: Point[][];
  cars: Car[];
  /** A racer to pick out. */
  followed?: number;
  /** Drawn between the road and the cars. */
  children?: ComponentChildren;
}

function StartLine({ projection, road: [from, to] }: Pick<Props, "projection" | "road">) {
  if (!from || !to) return null;
  const [[x, y], [nextX, nextY]] = [projection.place(from), projection.place(to)];
  const degrees = (180 * Math.atan2(nextY - y, nextX - x)) / Math.PI;
  return (
    <path
      class="start-line"
      d="M0 -3V3M2 -1l1.2 1L2 1"
      transform={`translate(${x} ${y}) rotate(${degrees})`}
    />
  );
}

export function TrackMap({ projection, road, circuit, branches, cars, followed, children }: Props) {
  const line = useMemo(() => {
    const draw = (points: Props["road"]) => polyline(points.map((point) => point && projection.place(point)));
    return [draw(road) + (circuit ? "Z" : ""), ...(branches ?? []).map(draw)].join("");
  }, [projection, road, circuit, branches]);
  // The leader is drawn last, so that it lies on top of a pack.
  const stack = [...cars]
    .reverse()
    .sort((a, b) => Number(a.racer.id === followed) - Number(b.racer.id === followed));
  return (
    <svg class="track-map" viewBox={projection.viewBox} role="img" aria-label="Track map">
      <path class="kerb" d={line} />
      <path class="road" d={line} />
      {circuit !== undefined && <StartLine projection={projection} road={road} />}
      {children}
      {stack.map(
        ({ racer, position, order, health }) =>
          position && (
            <g
              key={racer.id}
              class={`car${health === 0 ? " wrecked" : ""}${racer.id === followed ? " followed" : ""}`}
              data-colour={colourOf(racer)}
              transform={`translate(${projection
                .place(position)
                .map((value) => value.toFixed(2))
                .join(" ")})`}
            >
              <circle r="2" />
              <text>{order}</text>
            </g>
          ),
      )}
    </svg>
  );
}
