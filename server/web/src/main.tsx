import { render } from "preact";
import { followFeed } from "./api/feed";
import { App } from "./app";
import { ScreenPage } from "./pages/screen";

// A screen has no links, so it never becomes another page. It restyles the root: its size unit and its background.
const screen = (["projector", "overlay"] as const).find(
  (kind) => location.pathname.replace(/\/$/, "") === `/${kind}`,
);
if (screen) document.documentElement.dataset.screen = screen;

followFeed();
render(screen ? <ScreenPage kind={screen} /> : <App />, document.body);
