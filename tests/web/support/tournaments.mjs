// Running a tournament through the referee's pages.
import assert from "node:assert/strict";
import { eventually, expectText } from "./eventually.mjs";
import { procession } from "./races.mjs";
import { call } from "./referees.mjs";

/** Thirty-two names that nobody would take for one another. */
export const FIELD = `ApexGoblin BoltCollector CaptainSkid DriftyBiscuit EchoExhaust FenderBender GravelTrap HairpinHarriet
  IdleIngrid JumpStart KerbMuncher LagWizard MineSweeper99 NitroNina OversteerOtto PixelPiston QuickQuokka RubberDuck
  ShuntMuffin TurboTurnip Undertow VelvetVandal WheelieBin xX_Boltz_Xx YawnAndTurn Zündkerze_Zoë Afterburner Brakeless
  Chicane Dipstick Esses Flatspot`.split(/\s+/);

let lastRace = 0;

/** A race that starts at this moment by the server's clock. `players` finish in the order given. */
export function raceNow(players) {
  const race = procession(++lastRace, players);
  const offsetMs = Date.now() + 1 - Date.UTC(2026, 2, 14, race.number);
  return { ...race, extraRecords: players.map(() => [{ atMs: 0, clockOffset: { offsetMs } }]) };
}

/** Without the marks that isolate a name. */
export function plain(text) {
  return text.replace(/[\u2068\u2069]/g, "");
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

/** A button such as "No-show: Ada". */
export function buttonFor(scope, words, name) {
  return button(scope, `${words} \u2068${name}\u2069`);
}

export function heatBox(page, name) {
  return page.getByRole("article", { name, exact: true });
}

/** Fills in the open dialog's reason, sends it, and waits for it to close. */
export async function send(page, verb, reason = "") {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel(/^Reason/).fill(reason);
  await button(dialog, verb).click();
  await eventually(async () => assert.deepEqual(await dialog.allTextContents(), []));
}

/** The referee's page of a tournament. */
export class TournamentDesk {
  constructor(page) {
    this.page = page;
    this.heat = page.getByRole("region", { name: "This heat" });
    this.card = this.heat.getByRole("region", { name: "Card", exact: true });
    this.dialog = page.getByRole("dialog");
  }

  #tab(heat) {
    return this.page.getByRole("group", { name: "Heats" }).getByRole("button", { name: heat });
  }

  expectShown(heat, state) {
    const header = this.heat.locator("header").first();
    return expectText(header, new RegExp(`^${heat}${state}`));
  }

  expectState(heat, state) {
    return expectText(this.#tab(heat).locator(".badge"), new RegExp(`^${state}$`));
  }

  async show(heat) {
    await this.#tab(heat).click();
    await this.expectShown(heat, "");
  }

  async arm(heat) {
    await button(this.heat, `Arm ${heat}`).click();
    await this.expectShown(heat, "On the grid");
  }

  /** The card may still be catching up with the last PCs, whose records change no place. */
  async confirm(heat) {
    await this.expectShown(heat, "Provisional");
    await button(this.card, "Confirm").click();
    await this.expectState(heat, "Confirmed");
  }

  async tap(names) {
    for (const name of names) await button(this.dialog.getByRole("group"), name).click();
  }

  async typeIn(heat, names) {
    await this.expectShown(heat, "");
    await button(this.heat, "Type the result in").click();
    await this.tap(names);
    await send(this.page, "Confirm this result");
    await this.expectState(heat, "Confirmed");
  }

  /** Opens one of the rulings on the racer in that place. */
  async ruleOn(place, action) {
    await this.card
      .getByRole("button", { name: /^Rule on/ })
      .nth(place - 1)
      .click();
    await button(this.card, action).click();
  }

  undo(summary) {
    const entry = this.page.getByRole("region", { name: "Log" }).getByRole("listitem").filter({ hasText: summary });
    return button(entry, "Undo").click();
  }
}

/** For a tournament that is only the scenery of a test. Returns its id. */
export async function createTournament(server, name, players, rules) {
  const roster = players.map((player) => (typeof player === "string" ? { player } : player));
  const createTournament = { name, roster, format: "TOURNAMENT_FORMAT_CUP", ...rules };
  return (await call(server, "Rule", { createTournament })).tournamentId;
}

export async function readTournament(server, id) {
  const response = await fetch(`${server.url}/api/v1/tournaments/${encodeURIComponent(id)}`);
  assert.equal(response.status, 200);
  return response.json();
}

/** Types in the next `count` heats, each finishing in the order of its draw. */
export async function typeInHeats(server, tournament, count) {
  for (let i = 0; i < count; i++) {
    const { rounds, upNext } = await readTournament(server, tournament);
    const heat = rounds.flatMap(({ heats }) => heats).find(({ id }) => id === upNext[0]);
    const order = heat.slots.map(({ entrantId }) => ({ entrant: entrantId }));
    await call(server, "Rule", { enterResult: { tournament, heat: heat.id, order } });
  }
}
