// The projector and the overlay. They differ in their styles, and in that an overlay keeps out of the way.
import type { Tournament } from "#proto/tournament";
import { useFeed } from "../api/feed";
import { isRunning } from "../api/live";
import { useJoin } from "../api/pcs";
import { dataOf, outage } from "../api/resource";
import { QrCode } from "../join/qr_code";
import { RaceHeading, RaceView } from "../live/race_view";
import { useLocation, useTitle } from "../router";
import { lastResult, raceScene, STANDINGS, useRotation } from "../screen/rotation";
import { StandingsScene, useScreenStandings } from "../screen/standings_scene";
import {
  isTopical,
  TOURNAMENT_SHOWS,
  tournamentScenes,
  useScreenTournaments,
} from "../screen/tournament_scenes";
import { useStore } from "../store";

export type ScreenKind = "projector" | "overlay";

const TURN_SECONDS = 12;
const FEED_LENGTH = 5;

function Invitation({ lobby }: { lobby: string | null }) {
  const join = dataOf(useJoin());
  return (
    <div class="invitation">
      <h2>{lobby ? `Waiting for lobby ${lobby}` : "Waiting for the first race"}</h2>
      {join?.available && (
        <>
          <p>To join, open this on the PC that runs Blur:</p>
          <QrCode url={join.url} />
        </>
      )}
    </div>
  );
}

export function ScreenPage({ kind }: { kind: ScreenKind }) {
  useTitle(kind === "projector" ? "Projector" : "Overlay");
  const { query } = useLocation();
  const lobby = query.get("lobby");
  const { races: everywhere, down } = useFeed();
  const races = everywhere?.filter((race) => !lobby || race.lobby === lobby);
  const cause = useStore(outage);
  const { title, rows, refusal } = useScreenStandings();
  const show = query.get("show") ?? "";
  const named = query.get("tournament");
  const { tournaments, missing } = useScreenTournaments(named);
  const topical = named ? tournaments : tournaments.filter(isTopical);
  const scenesOf = (list: Tournament[]) => list.flatMap((tournament) => tournamentScenes(tournament, show));

  const running = (races ?? []).filter(isRunning).map(raceScene);
  const standings = rows?.length ? [STANDINGS] : [];
  const choose = () => {
    if (show === "standings") return standings;
    if (TOURNAMENT_SHOWS.includes(show)) return scenesOf(topical.length > 0 ? topical : tournaments);
    if (lobby) return (races ?? []).map(raceScene);
    // A table would hide the race that the stream is showing.
    if (kind === "overlay" && running.length > 0) return running;
    // No heat that is armed takes the screen from a race.
    const ofTournament = scenesOf(named || kind === "projector" ? topical : []).map((scene) => ({
      ...scene,
      urgent: scene.urgent && running.length === 0,
    }));
    return [...running, ...lastResult(races ?? []).map(raceScene), ...ofTournament, ...standings];
  };
  const seconds = Number(query.get("seconds"));
  const scene = useRotation(choose(), 1000 * (seconds >= 1 ? Math.min(seconds, 86_400) : TURN_SECONDS));
  const stale = cause && `This screen may be out of date. ${cause}`;
  const problem = down ? "The live feed is down. Reconnecting…" : (missing ?? refusal ?? stale);
  const loaded = races && (rows ?? refusal);
  return (
    <main class={`screen ${kind}${down ? " stale" : ""}`}>
      {scene?.race && (
        <>
          <header>
            <RaceHeading race={scene.race} />
          </header>
          <RaceView key={scene.key} race={scene.race} feedLength={FEED_LENGTH} />
        </>
      )}
      {scene === STANDINGS && rows && <StandingsScene title={title} rows={rows} />}
      {scene?.view}
      {!scene && loaded && kind === "projector" && <Invitation lobby={lobby} />}
      {problem && (
        <p class="outage" role="alert">
          {problem}
        </p>
      )}
    </main>
  );
}
