import assert from "node:assert/strict";
import { describe } from "node:test";
import { button, plain } from "./support/cards.mjs";
import { dashboardWith, PHONE } from "./support/dashboard.mjs";
import { eventually, expectText, expectTexts } from "./support/eventually.mjs";
import { expectAllInView } from "./support/layout.mjs";
import { procession } from "./support/races.mjs";
import { signIn } from "./support/referees.mjs";
import { readTournament, TournamentDesk } from "./support/tournaments.mjs";

const PLAYERS = ["Ada @ PC-1", "Zoë @ PC-2", "Smith, Jo @ "];
const NAMES = ["Ada @ ", "Zoë @ ", "Big Bo @ "];
const TABS = "Name\tPC\r\nAda\tPC-1\r\nZoë\tPC-2\r\nSmith, Jo\t\r\n";

const FILES = {
  "Excel's CSV UTF-8": [Buffer.from('\ufeffName,PC\r\nAda,PC-1\r\nZoë,PC-2\r\n"Smith, Jo",\r\n'), PLAYERS],
  "Excel's CSV in Germany": [
    Buffer.from("PC;Spieler\r\nPC-1;Ada\r\nPC-2;Zoë\r\n;Smith, Jo\r\n;\r\n", "latin1"),
    PLAYERS,
  ],
  "Excel's Unicode text": [Buffer.from(`\ufeff${TABS}`, "utf16le"), PLAYERS],
  "Notepad's big-endian": [Buffer.from(`\ufeff${TABS}`, "utf16le").swap16(), PLAYERS],
  "UTF-16 without a mark": [Buffer.from(TABS, "utf16le"), PLAYERS],
  "a sign-up sheet": [
    'Winter LAN,,,\n,,,\nName,Gamertag,Paid,PC name\nA. King,Ada,yes,PC-1\nZ. Low, Zoë ,no,PC-2\nJo,"Smith, Jo",yes,\n',
    PLAYERS,
  ],
  "a named separator": ["sep=|\nplayer|machine\nAda|PC-1\nZoë|PC-2\nSmith, Jo|\n", PLAYERS],
  "numbered rows without headings": ["1;Ada;PC-1\n2;Zoë;PC-2\n3;Smith, Jo;\n", PLAYERS],
  "a list from a chat": ["```\n1. Ada\n2. Zoë\n\n3. Big  Bo\n```\n", NAMES],
  "one line": ["Ada, Zoë, Big Bo", NAMES],
  "names that look like something else": [
    `"Ace" Ada\nPlayer\n'=1+1\nSmith, Jo\nCLAN|Bo\nada\nplayer`,
    ['"Ace" Ada @ ', "Player @ ", "=1+1 @ ", "Smith, Jo @ ", "CLAN|Bo @ ", "ada @ "],
  ],
};

const REFUSED = {
  "PK\x03\x04": /is a workbook; save it as CSV/,
  "Ada\nBo\nCy\nD\0i": /is not text/,
  "Name,PC\n": /has no names/,
  "Seat,PC\n1,PC-1": /none for the names; put "Name" above them/,
  "Ada,King,PC-1\nBo,Low,PC-2": /3 columns and no headings; put "Name" above the names/,
};

function expectRoster(page, expected) {
  const read = (rows) =>
    rows.map((row) => `${row.querySelector(".name").textContent} @ ${row.querySelector("input").value}`);
  const rows = page.getByRole("region", { name: "Roster" }).getByRole("listitem");
  return eventually(async () => assert.deepEqual(await rows.evaluateAll(read), expected));
}

function importFile(page, content) {
  const file = { name: "roster.csv", mimeType: "text/csv", buffer: Buffer.from(content) };
  return page.getByLabel("Import a file").setInputFiles(file);
}

describe("a new tournament's roster", () => {
  const { server, test } = dashboardWith(procession(1, ["Cy", "Bo", "Ada"]));
  const open = async (page) => {
    await signIn(page, server);
    await page.goto("/referee/tournaments/new");
  };
  const type = async (page, text) => {
    await page.getByLabel("Names, one on each line").fill(text);
    await button(page, "Add to the roster").click();
  };

  test("is read from files as people save them", async (page) => {
    await open(page);
    for (const [kind, [content, expected]] of Object.entries(FILES)) {
      await importFile(page, content);
      await assert.doesNotReject(expectRoster(page, expected), kind);
      await page
        .getByRole("button", { name: /^Remove/ })
        .evaluateAll((all) => all.forEach((one) => one.click()));
      await expectRoster(page, []);
    }
    assert.equal(
      plain(await page.getByRole("status").textContent()),
      'Added 6 players. "Smith, Jo" was read as one name, as most lines have only one column. ' +
        "Already on the roster: player.",
    );
  });

  test("keeps what it has when a file or the server refuses", async (page) => {
    await open(page);
    await type(page, "Ada\tPC-1");
    for (const [content, refusal] of Object.entries(REFUSED)) {
      await importFile(page, content);
      await expectText(page.getByRole("alert"), refusal);
    }
    await page.getByLabel("Name", { exact: true }).fill("Lonely");
    await button(page, "Create the tournament").click();
    await expectText(page.getByRole("alert"), /at least two players/);
    await page.getByLabel("Names, one on each line").fill("Forgotten");
    await button(page, "Create the tournament").click();
    await expectText(page.getByRole("alert"), /typed names are not on the roster/);

    await page.getByRole("link", { name: "Leaderboard" }).click();
    await page.goBack();
    await expectRoster(page, ["Ada @ PC-1"]);
  });

  for (const [seeding, expected] of [
    ["hand", ["Newbie", "Ada", "Bo", "Cy"]],
    ["rating", ["Cy", "Bo", "Ada", "Newbie"]],
  ])
    test(
      `suggests known players, and is seeded by ${seeding}`,
      async (page) => {
        await open(page);
        const known = page.getByRole("group", { name: "Known players" });
        await expectTexts(known.locator(".name"), ["Ada", "Bo", "Cy"]);
        await page.getByLabel("Names, one on each line").fill("ad");
        await expectTexts(known.locator(".name"), ["Ada"]);
        await known.getByRole("button").click();
        await type(page, "Bo\nCy\nNewbie");
        await button(page, "Move *Newbie*").press("Home");
        await page.getByLabel(/^PC of .Newbie/).fill("PC-9");
        await expectRoster(page, ["Newbie @ PC-9", "Ada @ ", "Bo @ ", "Cy @ "]);
        await expectAllInView(page);

        await page.getByLabel("Name", { exact: true }).fill(seeding);
        await page.getByLabel("Seeding").selectOption(seeding);
        await button(page, "Create the tournament").click();
        await new TournamentDesk(page).expectShown("Final", "Ready");
        const { entrants } = await readTournament(server, seeding);
        assert.deepEqual(
          entrants.map(({ name, machine, playerId }) => [name, machine, Boolean(playerId)]),
          expected.map((name) => (name === "Newbie" ? [name, "PC-9", false] : [name, undefined, true])),
        );
      },
      { viewport: PHONE },
    );
});
