// What a page and the server say to each other. The feed's heartbeats stand in for a clock.
import assert from "node:assert/strict";
import { eventually } from "./eventually.mjs";

/** Four of them span fifteen seconds, which is longer than any pause between a page's requests. */
const QUIET_HEARTBEATS = 4;

/** Call it before `page.goto`. `requests` lists the paths of the API that the page has asked for. */
export function watchTraffic(page) {
  const requests = [];
  let quietHeartbeats = 0;
  page.on("request", (request) => {
    const { pathname } = new URL(request.url());
    if (!pathname.startsWith("/api/")) return;
    requests.push(pathname);
    quietHeartbeats = 0;
  });
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      if (JSON.parse(payload).heartbeat) quietHeartbeats++;
    }),
  );
  const fallsSilent = (heartbeats = QUIET_HEARTBEATS) =>
    eventually(() =>
      assert.ok(quietHeartbeats >= heartbeats, `${page.url()} keeps asking: ${requests.join(" ")}`),
    );
  return { requests, fallsSilent };
}

/** Stands between the page and the real feed, so that a test can hold events back, add some or cut the link. */
export async function relayFeed(page) {
  const relay = { open: true, passes: () => true, socket: undefined };
  await page.routeWebSocket(/\/api\/v1\/live/, async (socket) => {
    if (!relay.open) return socket.close();
    relay.socket = socket;
    socket.connectToServer().onMessage((message) => {
      if (relay.passes(JSON.parse(message))) socket.send(message);
    });
  });
  return relay;
}
