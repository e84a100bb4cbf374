import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { viewKey } from "./support/captures.mjs";
import { dashboardOf, dashboardWith, PHONE } from "./support/dashboard.mjs";
import { eventually, expectText } from "./support/eventually.mjs";
import { expectAllInView } from "./support/layout.mjs";
import { onOval, procession } from "./support/races.mjs";
import { Server } from "./support/server.mjs";

const RACES = [
  onOval(procession(1, ["Quokka", "Wombat"]), [36, 33]),
  procession(2, ["Wombat", "Quokka", "Emu"]),
];

const answerTo = (page, question) => page.locator(".findings > div", { hasText: question }).locator("dd");

async function download(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the findings" }).click(),
  ]);
  assert.equal(file.suggestedFilename(), "blurlan-findings.json");
  return readFile(await file.path(), "utf8");
}

/** What is left of a download without its counts, and without the order that they give the answers. */
function wordsOf(text) {
  const findings = JSON.parse(text, (key, value) =>
    key === "races" && Number.isInteger(value) ? undefined : value,
  );
  for (const { answers } of findings.questions) answers?.sort((a, b) => a.id.localeCompare(b.id));
  return findings;
}

describe("the findings of a new server", () => {
  const { test } = dashboardWith();

  test("say that no race has shown anything, and where none can", async (page) => {
    await page.goto("/");
    await page.getByRole("link", { name: "Findings" }).click();
    await expectText(
      page.getByRole("region", { name: "Summary" }),
      /^No agent has seen a race to its end yet/,
    );
    await expectText(answerTo(page, "own car number 0"), /^No race has shown this yet\.$/);
    await expectText(answerTo(page, "Which threads send"), /^Captures cannot tell\.$/);
  });
});

describe("a party's findings", () => {
  let beforeAnyRace;
  const { server, test } = dashboardOf(new Server(), [], async (server) => {
    beforeAnyRace = await (await fetch(`${server.url}/api/v1/findings.json`)).text();
    await server.replay(...RACES);
    await server.import("race,player,place,date\nOld cup,Numbat,1,2026-03-14T01:30:00Z\n");
    await server.referee("party", "set", "Outback LAN", "--from", "2026-03-14");
    await eventually(() => server.referee("route", "name", viewKey(RACES[0]), "Dingo Drive"));
    await eventually(async () => {
      assert.equal((await (await fetch(`${server.url}/api/v1/findings`)).json()).races, 2);
    });
  });

  test(
    "count the races behind each answer, on a phone",
    async (page) => {
      await page.goto("/findings");
      await expectText(page.getByRole("region", { name: "Summary" }), /^From 2 races/);
      await expectText(answerTo(page, "own car number 0"), /^Yes 2 races$/);
      await expectAllInView(page);
      await page.goto("/findings?until=2026-03-14T02:00:00Z");
      await expectText(answerTo(page, "own car number 0"), /^Yes 1 race$/);
      assert.equal(JSON.parse(await download(page)).races, 1);
    },
    { viewport: PHONE },
  );

  test("download as counts, and words that the server had before any race", async (page) => {
    await page.goto("/findings?party=Outback+LAN&route=Dingo+Drive&from=2026-03-14T00:00:00Z");
    const text = await download(page);
    assert.equal(JSON.parse(text).races, 1);
    assert.deepEqual(wordsOf(text), wordsOf(beforeAnyRace));
    assert.deepEqual(Object.keys(JSON.parse(text)), ["serverVersion", "races", "questions"]);
    assert.doesNotMatch(
      text,
      /Quokka|Wombat|Emu|Numbat|PC-|Outback|Dingo|race00|[0-9a-f]{12}|\d{4}-\d\d|\d:\d\d/,
    );
  });

  test("are a command too", async () => {
    const run = async (...words) =>
      (await server.referee("findings", "--party", "Outback LAN", ...words)).stdout;
    const table = await run();
    assert.match(table, /^Is a PC's own car number 0\? +2 +Yes$/m);
    assert.match(table, /^Which threads send.* Captures cannot tell$/m);
    assert.match(await run("-f", "csv"), /^question,own-index,Is a PC's own car number 0\?,2,yes,Yes$/m);
    assert.match(await run("-f", "csv", "--section", "summary"), /^races,server_version\n2,\d+\.\d+\.\d+\n$/);
    assert.equal(JSON.parse(await run("-f", "json")).races, 2);
  });
});
