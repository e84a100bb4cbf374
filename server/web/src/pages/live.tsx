import { useFeed } from "../api/feed";
import { isRunning, type LiveRace } from "../api/live";
import { RaceHeading, RaceView } from "../live/race_view";
import { ScreenLinks } from "../live/screen_links";
import { Link, useTitle } from "../router";
import { JoinAdvice, Notice, Waiting } from "../ui/states";

const FEED_LENGTH = 8;

function Lobby({ race }: { race: LiveRace }) {
  return (
    <section class="panel lobby" aria-label={`Lobby ${race.lobby}`}>
      <header>
        <RaceHeading race={race} />
        <Link href={`/matches/${race.match.id}`}>Match page</Link>
      </header>
      <RaceView race={race} feedLength={FEED_LENGTH} />
    </section>
  );
}

export function LivePage() {
  useTitle("Live");
  const { races, down } = useFeed();
  return (
    <>
      {down && (
        <p class="outage" role="alert">
          <strong>The live feed is down.</strong> Check that blurlan-server is running and that this device is
          on its network. This page reconnects and catches up by itself.
        </p>
      )}
      <header class="page-head">
        <h1>Live</h1>
      </header>
      {!races && <Waiting />}
      {races?.length === 0 && (
        <Notice title="Nobody is racing">
          <JoinAdvice />
        </Notice>
      )}
      <div class={down ? "lobbies stale" : "lobbies"}>
        {[...(races ?? [])]
          .sort((a, b) => Number(isRunning(b)) - Number(isRunning(a)))
          .map((race) => (
            <Lobby key={race.lobby} race={race} />
          ))}
      </div>
      <ScreenLinks lobbies={races?.map(({ lobby }) => lobby) ?? []} />
    </>
  );
}
