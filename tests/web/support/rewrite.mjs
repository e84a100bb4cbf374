// Gives a page replies that small made-up captures cannot bring about.

/** `change` may alter each object of each reply and live event, innermost first. */
export async function rewriteReplies(page, change) {
  const rewrite = (text) =>
    JSON.stringify(
      JSON.parse(text, (_, value) => {
        if (value?.constructor === Object) change(value);
        return value;
      }),
    );
  await page.route("**/api/v1/**", async (route) => {
    // The page asks by itself, so the end of a test can cut a request short.
    try {
      const response = await route.fetch();
      await route.fulfill({ response, body: rewrite(await response.text()) });
    } catch (error) {
      if (!/closed|disposed/.test(error.message)) throw error;
    }
  });
  await page.routeWebSocket(/\/api\/v1\/live/, (socket) => {
    socket.connectToServer().onMessage((message) => socket.send(rewrite(message)));
  });
}
