import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { dashboardOf, PHONE } from "./support/dashboard.mjs";
import { eventually, expectText, expectTexts } from "./support/eventually.mjs";
import { expectAllInView } from "./support/layout.mjs";
import { rewriteReplies } from "./support/rewrite.mjs";
import { Server } from "./support/server.mjs";

const FILES = { "blurlan-agent.exe": "an agent", "blurlan_hook.dll": "a hook" };

async function expectZip(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  assert.equal(download.suggestedFilename(), "blurlan.zip");
  const zip = await readFile(await download.path(), "latin1");
  assert.ok(zip.startsWith("PK") && zip.includes("agent.conf"), "The download is no zip with an agent.conf.");
}

describe("joining", () => {
  const { server, test } = dashboardOf(new Server(FILES));

  test("is where empty pages lead, and offers the zip with its checksums", async (page) => {
    await page.goto("/pcs");
    await expectText(page.locator("main"), /No PC has joined yet/);
    await page.getByRole("link", { name: "Join the party" }).click();
    const sha256 = createHash("sha256").update(FILES["blurlan_hook.dll"]).digest("hex");
    await expectText(
      page.getByRole("region", { name: "Checksums" }),
      new RegExp(`blurlan_hook.dll 6 bytes${sha256}`),
    );
    await expectZip(page, () => page.getByRole("link", { name: "Download" }).click());
    await page.setViewportSize(PHONE);
    await expectAllInView(page);
  });

  test(
    "copies the launch option",
    async (page) => {
      await page.goto("/join");
      await page.getByRole("button", { name: "Copy" }).first().click();
      await expectTexts(page.locator(".copy-field button"), ["Copied", "Copy"]);
      assert.equal(
        await page.evaluate(() => navigator.clipboard.readText()),
        "bash ~/blurlan/launch.sh %command%",
      );
    },
    { permissions: ["clipboard-read"] },
  );

  test("is what an idle projector shows", async (page) => {
    await page.goto("/projector");
    await expectText(page.locator("main"), /Waiting for the first race.*http:\/\/127\.0\.0\.1:\d+\/join$/);
    const code = page.getByRole("img", { name: "QR code" });
    await eventually(async () => assert.ok(await code.evaluate((image) => image.naturalWidth > 0)));
  });

  test("asks for the organiser's code, and says when it is wrong", async (page) => {
    await server.referee("join-code", "a&b 7");
    await page.goto("/join");
    await page.getByLabel("Join code").fill("guess");
    await page.keyboard.press("Enter");
    await expectText(page.getByRole("alert"), /code/);
    await page.getByLabel("Join code").fill("a&b 7");
    await expectZip(page, () => page.getByRole("button", { name: "Download" }).click());
    await expectTexts(page.getByRole("alert"), []);
  });

  test("puts a PC on the list, where a blocked one goes last", async (page) => {
    server.startAgent("PC-10", "<b>Ada</b>");
    server.startAgent("PC-9", "Bo");
    await page.goto("/pcs");
    await expectTexts(page.locator("tbody .who"), ["Bo PC-9", "<b>Ada</b> PC-10"]);
    await expectText(page.locator("tbody tr").first(), /ConnectedNo gameLinux agent \S+In step00Built in/);

    await server.referee("block", "PC-9");
    await expectTexts(page.locator("td[data-label=Link] .badge"), ["Connected", "Blocked"]);
    await expectText(page.locator(".page-head"), /1 of 2 PCs connected/);
    await page.setViewportSize(PHONE);
    await expectAllInView(page);
  });

  test("lists a PC that has gone quiet above those that are well", async (page) => {
    const stop = server.startAgent("PC-99", "Cy");
    await page.goto("/pcs");
    await expectText(page.locator("tbody"), /Cy PC-99/);
    await stop();
    // A server that has just started has heard from nobody, which saves waiting for the silence to count.
    await server.stop();
    await server.start();
    await expectTexts(page.locator("td[data-label=Link] .badge"), ["Offline", "Connected", "Blocked"]);
    await expectText(page.locator(".troubled"), /PC-99Not connected\. Start its agent/);
  });

  test("names a PC's damaged records, also while it is away", async (page) => {
    await rewriteReplies(page, (value) => {
      if (value.report?.machine === "PC-99") value.damage = ["A stream lacks 3 of its records."];
    });
    await page.goto("/pcs");
    await expectText(page.locator(".troubled"), /PC-99A stream lacks 3 of its records\.Not connected/);
  });
});
