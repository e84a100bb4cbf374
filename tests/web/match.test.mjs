import assert from "node:assert/strict";
import { describe } from "node:test";
import { matchPath } from "./support/captures.mjs";
import { dashboardWith } from "./support/dashboard.mjs";
import { expectRows, expectText, expectTexts } from "./support/eventually.mjs";
import { BRAWL, IDLE_CARS } from "./support/races.mjs";

// The two PCs blame different cars for one hit, one lost records and the other sent a stump of an event.
const DISPUTED = {
  number: 2,
  cars: [{ name: "Ada" }, { name: "Bo" }, {}],
  blows: [
    { atMs: 3100, powerup: "bolt", firer: 0, victim: 1, damage: 50 },
    { atMs: 6100, powerup: "mine", firer: 1, victim: 2, damage: 100 },
    { atMs: 9100, powerup: 42, firer: 2, victim: 0, damage: 50 },
    { atMs: 15_100, powerup: "shunt", firer: 0, victim: 1, damage: 100, toldBy: { 1: { firer: 2 } } },
  ],
  extraRecords: {
    0: [{ atMs: 10, gap: { lostRecords: "3" } }],
    1: [{ atMs: 10, event: { id: 4, payload: "BcDEqg==" } }],
  },
};

describe("a match", () => {
  const { test } = dashboardWith(BRAWL, DISPUTED, IDLE_CARS);
  const causes = (page) => page.getByRole("table", { name: "Timeline" }).locator(".cause");

  test("shows its result, under the key of any of its views", async (page) => {
    await page.goto(matchPath(BRAWL, 2));
    await expectRows(page, "Result", [
      "1 | Bo PC-Bo | 2 | 2 | 50 | 0 | 1 | 0",
      "2 | Ada PC-Ada | 2 | 1 | 150 | 1 | 0 | 1",
      "3 | Car 4 | 1 | 1 | 100 | 0 | 0 | 0",
      "4 | Cy PC-Cy | 0 | 1 | 0 | 0 | 1 | 0",
    ]);
    await expectText(
      page.locator(".dateline"),
      /^Finished 3 players · 4 cars · 3 witnesses · 5 hits · 2 wrecks · 3 laps/,
    );
    assert.match(await page.title(), /^Race of 14 Mar 2026.*01:00 · blurlan$/);
    assert.equal(await page.getByRole("region", { name: "Open questions" }).count(), 0);
  });

  test("lists attacks and collisions in one timeline", async (page) => {
    await page.goto(matchPath(BRAWL));
    await expectRows(page, "Timeline", [
      "0:04.1 | Bolt | Ada | Bo | 50 |  | 3",
      "0:06.1 | Shunt | Bo | Ada | 0 | Shielded | 3",
      "0:10.1 | Barge | Car 4 | Cy | 100 |  | 3",
      "0:14.1 | Shunt | Ada | Bo | 100 | Wrecked | 3",
      "0:20.2 | Collision |  | Cy |  | Wrecked | ",
      "0:25.1 | Shock | Bo | Car 4 | 50 |  | 3",
    ]);
  });

  test("filters by racer, powerup and self-use, and a reload keeps the filters", async (page) => {
    await page.goto(matchPath(BRAWL));
    await expectText(page.locator(".dateline"), /Finished 3 players/);
    await page.getByRole("button", { name: "Nitro" }).click();
    await expectRows(page, "Timeline", ["0:02.1 | Nitro | Ada | self |  |  | 3"]);

    await page.getByRole("combobox", { name: "Racer" }).selectOption("3");
    await expectText(page.getByRole("region", { name: "Timeline" }), /Nothing passes these filters/);
    await page.getByRole("button", { name: "Nitro", pressed: true }).click();
    await expectTexts(causes(page), ["Barge", "Collision"]);

    await page.getByLabel("Show self-use").check();
    await page.reload();
    await expectTexts(causes(page), ["Mine", "Barge", "Collision"]);
  });

  test("gives each powerup its own colour and icon", async (page) => {
    await page.goto(`${matchPath(BRAWL)}?self=1`);
    await expectText(page.locator(".chips"), /Bolt 1Shunt 2Shock 1Barge 1Mine 1Nitro 1Repair 1Collision 1/);
    const icons = await page
      .locator(".chip path")
      .evaluateAll((paths) =>
        paths.map((path) => ({ colour: getComputedStyle(path).stroke, shape: path.getAttribute("d") })),
      );
    assert.equal(new Set(icons.map(({ colour }) => colour)).size, 8);
    assert.equal(new Set(icons.map(({ shape }) => shape)).size, 8);
  });

  test("unfolds each witness's own numbering", async (page) => {
    await page.goto(matchPath(BRAWL));
    const seats = page.locator("article", { hasText: "PC-Bo" }).locator("li");
    await expectTexts(seats, ["0 Bo", "1 Cy", "2 Car 4", "3 Ada"]);
    assert.equal(await seats.first().isVisible(), false);
    await page.locator(".witnesses summary").press("Enter");
    assert.equal(await seats.first().isVisible(), true);
  });

  test("says what is disputed, withheld, lost and unreadable", async (page) => {
    await page.goto(matchPath(DISPUTED));
    await expectTexts(page.getByRole("region", { name: "Open questions" }).getByRole("listitem"), [
      "The witnesses disagree about a hit on Bo at 0:15.1.",
      "PC-Ada lost 3 records, so hits may be missing.",
      "PC-Bo sent 1 record that could not be read.",
    ]);
    await expectRows(page, "Withheld hits", [
      "0:15.1 | Shunt | Ada | Bo | 100 |  | 1 (1 against)",
      "0:15.1 | Shunt | Car 3 | Bo | 100 |  | 1 (1 against)",
    ]);
    await expectTexts(causes(page), ["Bolt", "Mine", "Powerup 42"]);
    await page.getByRole("link", { name: "Matches", exact: true }).click();
    await expectTexts(page.locator(".match-rows .doubt"), ["1 open question"]);
  });

  test("says which seats are open", async (page) => {
    await page.goto(matchPath(IDLE_CARS));
    await expectText(page.getByRole("region", { name: "Open questions" }), /has 2 open seats/);
    await expectTexts(page.locator(".witnesses .doubt"), ["Open seat", "Open seat"]);
  });

  test("that does not exist leads to the list, as does a wrong address", async (page) => {
    await page.goto("/no/such/page");
    await expectTexts(page.getByRole("heading"), ["No such page"]);
    await page.goto("/matches/nobody-2");
    await expectTexts(page.getByRole("heading"), ["No such match"]);
    await page.getByRole("link", { name: "See all matches" }).click();
    await expectTexts(page.locator(".match-rows .badge"), ["Unplaced", "Unplaced", "Finished"]);
  });
});
