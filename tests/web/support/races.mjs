/** Three players and a car without an agent, with one of every kind of moment. */
export const BRAWL = {
  number: 1,
  cars: [{ name: "Ada", place: 2 }, { name: "Bo", place: 1 }, { name: "Cy", place: 4 }, { place: 3 }],
  blows: [
    { atMs: 2100, powerup: "nitro", firer: 0, victim: 0 },
    { atMs: 4100, powerup: "bolt", firer: 0, victim: 1, damage: 50 },
    { atMs: 6100, powerup: "shunt", firer: 1, victim: 0, shielded: true },
    { atMs: 8100, powerup: "mine", firer: 2, victim: 2, damage: 100 },
    { atMs: 10_100, powerup: "barge", firer: 3, victim: 2, damage: 100 },
    { atMs: 12_100, victim: 1, damage: 450 },
    { atMs: 14_100, powerup: "shunt", firer: 0, victim: 1, damage: 100 },
    { atMs: 20_100, victim: 2, damage: 400 },
    { atMs: 25_100, powerup: "shock", firer: 1, victim: 3, damage: 50 },
    { atMs: 27_100, powerup: "repair", firer: 3, victim: 3 },
  ],
};

/** The same cars, as a profile that cannot read places sees them. */
export function withoutPlaces(race) {
  return { ...race, cars: race.cars.map((car) => ({ ...car, place: undefined })) };
}

/** The players finish in the order given, and each hits the next once. */
export function procession(number, players) {
  return {
    number,
    cars: players.map((player, i) => ({
      ...(typeof player === "string" ? { name: player } : player),
      place: i + 1,
    })),
    blows: players.map((_, i) => ({
      atMs: 2100 + 1000 * i,
      powerup: "bolt",
      firer: i,
      victim: (i + 1) % players.length,
      damage: 50,
    })),
  };
}

/** Two laps of an oval from a standing start, each car at its own speed in metres a second. */
export function onOval(race, speeds) {
  const radius = 80;
  const drive = (car, atMs) => {
    const angle = (speeds[car] * Math.max(atMs - 2000, 0)) / 1000 / radius;
    const lane = radius + 1.5 * (car % 4);
    return { x: 1.3 * lane * Math.cos(angle), y: 0, z: 0.75 * lane * Math.sin(angle) };
  };
  return { ...race, drive, start: { laps: 2 } };
}

// Nothing tells the last two cars apart.
export const IDLE_CARS = {
  number: 3,
  positions: false,
  cars: [{ name: "Ada" }, { name: "Bo" }, {}, {}],
  blows: [1, 2, 3, 4, 5, 6].map((i) => ({
    atMs: 3100 * i,
    powerup: "bolt",
    firer: i % 2,
    victim: 1 - (i % 2),
    damage: 50,
  })),
};
