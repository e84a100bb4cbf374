import assert from "node:assert/strict";
import { describe } from "node:test";
import { dashboardWith, PROJECTOR } from "./support/dashboard.mjs";
import { eventually, expectText, expectTexts } from "./support/eventually.mjs";
import { BRAWL, onOval, procession } from "./support/races.mjs";

const heading = (page) => page.locator("h2");

describe("the live page", () => {
  const { server, test } = dashboardWith();

  test("follows a race through a restart of the server, without a reload", async (page) => {
    const sockets = [];
    page.on("websocket", (socket) => sockets.push(new URL(socket.url())));
    await page.goto("/live");
    await expectText(page.locator("main"), /Nobody is racing/);
    await page.evaluate(() => (window.unreloaded = true));
    const lobby = page.getByRole("region", { name: "Lobby 1" });
    const latestHit = lobby.locator(".hit-feed li").first();
    const health = lobby.locator(".board li", { hasText: "Cy" }).getByRole("meter");

    const race = server.startRace(BRAWL);
    try {
      race.playUntil(22_000);
      await expectTexts(latestHit, ["Collision: Cy crashed "]);
      await eventually(async () => assert.equal(await health.getAttribute("aria-valuenow"), "0"));
      await expectTexts(lobby.locator(".board .who"), ["Bo", "Ada", "Car 4", "Cy"]);
      await eventually(async () => assert.equal(await lobby.locator(".car").count(), 4));

      await server.stop();
      await expectText(page.getByRole("alert"), /The live feed is down/);
      await expectTexts(latestHit, ["Collision: Cy crashed "]);
      race.playUntil(26_000);
      await server.start();
      await expectTexts(latestHit, ["Shock: Bo hit Car 4"]);
      await eventually(async () => assert.equal(await health.getAttribute("aria-valuenow"), "600"));
      await expectTexts(page.getByRole("alert"), []);
    } finally {
      await race.finish();
    }
    await expectTexts(lobby.locator("h2"), ["Result · Lobby 1"]);
    assert.equal(sockets[0].search, "?changes=true");
    assert.ok(sockets.at(-1).searchParams.get("cursor"));
    assert.equal(await page.evaluate(() => window.unreloaded), true);
  });

  test("offers the addresses of the projector and the overlay", async (page) => {
    await page.goto("/live?points=3,2,1");
    await page.getByRole("combobox", { name: "Show" }).selectOption({ label: "Only lobby 1" });
    await eventually(async () =>
      assert.equal(
        await page.getByLabel("OBS overlay address").inputValue(),
        `${server.url}/overlay?points=3,2,1&lobby=1`,
      ),
    );
  });

  test("leaves /join to say how to get the Windows files", async (page) => {
    await page.goto("/join");
    await expectText(page.locator("main"), /built without the Windows files.*\.\/run serve/);
  });
});

describe("screens", () => {
  const { server, test } = dashboardWith(procession(1, ["Ada", "Bo"]), procession(2, ["Cy", "Di"]));
  const options = { viewport: PROJECTOR };

  test(
    "the projector takes the last result and the standings in turn",
    async (page) => {
      await page.goto("/projector?seconds=1");
      // Recorded in the page, so that a slow test misses no turn.
      await page.evaluate(() => {
        window.shown = [];
        new MutationObserver(() => {
          const text = document.querySelector("h2")?.textContent;
          if (text && text !== window.shown.at(-1)) window.shown.push(text);
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      await eventually(async () =>
        assert.match(
          (await page.evaluate(() => window.shown)).join(),
          /Result · Lobby \d,Standings · All time,Result/,
        ),
      );
    },
    options,
  );

  test(
    "the projector turns to a race as it starts, and to its result",
    async (page) => {
      await page.goto("/projector?seconds=3600");
      await expectText(heading(page), /^Result/);
      await expectTexts(page.locator(".board .who"), ["Cy", "Di"]);
      await eventually(async () => {
        await page.keyboard.press("ArrowRight");
        await page.getByRole("list", { name: "Standings" }).waitFor({ timeout: 1000 });
      });
      const race = server.startRace(onOval(procession(3, ["Bo", "Ada"]), [36, 34]));
      try {
        race.playUntil(22_000);
        await expectText(page.locator("header"), /^Lobby \dRacing.*Lap 2\/2/);
      } finally {
        await race.finish();
      }
      await expectText(heading(page), /^Result/);
      await expectTexts(page.locator(".board .who"), ["Bo", "Ada"]);
    },
    options,
  );

  test(
    "a pinned overlay follows its lobby from race to race, and no other",
    async (page) => {
      await page.goto("/live");
      const name = await page.locator(".lobby", { hasText: "Di" }).getAttribute("aria-label");
      await page.goto(`/overlay?lobby=${name.split(" ")[1]}`);
      await expectTexts(page.locator(".board .who"), ["Cy", "Di"]);
      const races = [procession(5, ["Di", "Cy"]), procession(4, ["Ada", "Bo"])].map((race) =>
        server.startRace(race),
      );
      try {
        for (const race of races) race.playUntil(22_000);
        await expectText(page.locator("header"), new RegExp(`^${name}Racing`));
        await expectTexts(page.locator(".board .who"), ["Di", "Cy"]);
      } finally {
        await Promise.all(races.map((race) => race.finish()));
      }
      await expectTexts(heading(page), [`Result · ${name}`]);
    },
    options,
  );

  test(
    "the overlay is transparent around its panels",
    async (page) => {
      await page.goto("/overlay?show=standings");
      await expectTexts(heading(page), ["Standings · All time"]);
      const picture = (await page.screenshot({ omitBackground: true })).toString("base64");
      const [middle, panel] = await page.evaluate(async (picture) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
        await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        const { x, y } = document.querySelector(".board").getBoundingClientRect();
        return [
          [960, 540],
          [x + 4, y + 4],
        ].map((point) => canvas.getImageData(...point, 1, 1).data[3]);
      }, picture);
      assert.equal(middle, 0);
      assert.ok(panel > 200, `The panel's alpha is ${panel}`);
    },
    options,
  );

  test(
    "the standings are those of the party that is going on, unless the address says otherwise",
    async (page) => {
      await server.referee("party", "set", "Finals", "--from", "2026-03-14T04:30:00Z");
      await page.goto("/projector?show=standings&points=3,1");
      await expectTexts(heading(page), ["Standings · Finals"]);
      await expectTexts(page.locator(".board li"), ["1Di3", "2Cy1"]);
      await page.goto("/projector?show=standings&party=all");
      await expectTexts(heading(page), ["Standings · All time"]);

      await server.stop();
      await expectText(page.getByRole("alert"), /The live feed is down/);
      assert.equal(await page.locator(".board li").count(), 4);
    },
    options,
  );
});
