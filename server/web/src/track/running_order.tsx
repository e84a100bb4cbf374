import type { ComponentChildren } from "preact";
import type { Match } from "#proto/match";
import { RacerName } from "../match/racers";
import { Position } from "../ui/stats";
import { type Car, colourOf } from "./field";

const LOW_HEALTH = 0.3;

function Health({ car: { racer, health } }: { car: Car }) {
  if (health === undefined || !racer.fullHealth) return null;
  const share = Math.min(health / racer.fullHealth, 1);
  return (
    <svg
      class={share < LOW_HEALTH ? "health low" : "health"}
      role="meter"
      aria-label="Health"
      aria-valuenow={health}
      aria-valuemax={racer.fullHealth}
    >
      <rect width={`${100 * share}%`} height="100%" />
    </svg>
  );
}

interface Props {
  match: Match;
  cars: Car[];
  /** For a result, whose cars are on no map. */
  medals?: boolean;
  /** What ends a car's row, unless it is wrecked. */
  note?: (car: Car) => ComponentChildren;
}

/** It is also the key to the map, whose cars have the same colours and numbers. */
export function RunningOrder({ match, cars, medals, note }: Props) {
  return (
    <ol
      class={cars.length > 10 ? "board long" : "board"}
      data-half={Math.ceil(cars.length / 2)}
      aria-label="Order"
    >
      {cars.map((car) => (
        <li key={car.racer.id} data-colour={medals ? undefined : colourOf(car.racer)}>
          <Position place={car.order} />
          <RacerName match={match} id={car.racer.id} />
          <span class="figure">{car.health === 0 ? <span class="wreck">Wreck</span> : note?.(car)}</span>
          <Health car={car} />
        </li>
      ))}
    </ol>
  );
}
