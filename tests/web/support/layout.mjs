import assert from "node:assert/strict";

const PARTS = ".name, .detail, td, dd, li, .badge, .button, select, input, nav a, svg, dialog";

/** Nothing sticks out to the right, or with `wholly` below, unless it is made to scroll. */
export async function expectAllInView(page, { wholly = false } = {}) {
  const outside = await page.locator(PARTS).evaluateAll(
    (elements, wholly) =>
      elements
        .filter((element) => {
          const { right, bottom } = element.getBoundingClientRect();
          const { clientWidth, clientHeight } = document.documentElement;
          return (
            !element.closest(".scroller, .plot") && (right > clientWidth || (wholly && bottom > clientHeight))
          );
        })
        .map((element) => element.outerHTML),
    wholly,
  );
  assert.deepEqual(outside, [], `${page.url()} at ${page.viewportSize().width}`);
}
