// What needs a person, each with its evidence and the rulings that fit it.
import type { Card, Flag, FlagKind } from "../api/card";
import { raceTime } from "../format";
import { hasPlaces, racerText } from "../match/racers";
import { isOver } from "../match/summary";
import { ReplayPlayer } from "../track/replay_player";
import { Fold } from "../ui/fold";
import { isolate } from "../ui/name";
import { Panel } from "../ui/panel";
import type { CardProps, Edit } from "./edit";
import { EditButton } from "./edit_button";
import { HitTable, hitsOf } from "./hits";
import { Testimonies } from "./testimonies";

const LABELS: Record<FlagKind, string> = {
  photo_finish: "Photo finish",
  doubtful_place: "Doubtful place",
  open_seat: "Open seat",
  car_without_player: "Car without a player",
  witnesses_disagree: "Witnesses disagree",
  hit_contradicted: "Hit contradicted",
  health_rose: "Health rose",
  odd_damage: "Odd damage",
  agent_dropped_out: "Agent dropped out",
  may_be_one_player: "May be one player",
  evidence_differs: "Evidence differs",
  ruling_lost: "Ruling lost",
  unspecified: "Flag",
};

/** A serial may come round again in a race. The versions of one hit are closer in time than this. */
const SAME_HIT_MS = 2000;

function remediesFor({ match }: Card, flag: Flag): [string, Edit][] {
  const racers = flag.racers.flatMap((id) => match.racers.filter((racer) => racer.id === id));
  const [first] = racers;
  const view = flag.view === undefined ? undefined : match.views[flag.view];
  const reorder: [string, Edit][] =
    match.state === "void"
      ? []
      : [hasPlaces(match) ? ["Reorder", { kind: "reorder" }] : ["Tap names", { kind: "tap" }]];
  const exclude: [string, Edit][] =
    view && !view.exclusion ? [[`Exclude ${isolate(view.machine)}`, { kind: "exclude", view }]] : [];
  switch (flag.kind) {
    case "photo_finish":
    case "doubtful_place":
    case "evidence_differs":
      return reorder;
    case "open_seat":
      return view ? [["Bind the seat", { kind: "bind", view, index: flag.seat }]] : [];
    case "car_without_player":
      return match.racers
        .filter((racer) => !racer.name && (racers.includes(racer) || racers.every(({ name }) => name)))
        .map((racer) => [`Name ${racerText(match, racer)}`, { kind: "name", racer }]);
    case "witnesses_disagree":
      return flag.serial === undefined ? [...reorder, ...exclude] : exclude;
    case "health_rose":
    case "odd_damage":
      return first
        ? [
            ...exclude,
            [`Penalise ${racerText(match, first)}`, { kind: "penalise", racer: first, penalty: "places" }],
          ]
        : exclude;
    case "agent_dropped_out":
      return match.state === "void"
        ? []
        : [
            ...reorder,
            [match.heat ? "Void and rerun" : "Void", { kind: "void", rerun: match.heat !== undefined }],
          ];
    case "may_be_one_player":
      return first
        ? [["Merge them", { kind: "merge", player: first.playerId, into: flag.otherPlayerId }]]
        : [];
    case "hit_contradicted":
    case "ruling_lost":
    case "unspecified":
      return exclude;
  }
}

function Evidence({ card, begin, flag }: CardProps & { flag: Flag }) {
  const { match } = card;
  const { atMs } = flag;
  const hits = hitsOf(match).filter(
    (hit) => hit.serial === flag.serial && Math.abs(hit.atMs - (atMs ?? hit.atMs)) < SAME_HIT_MS,
  );
  const remedies = remediesFor(card, flag);
  return (
    <div class="evidence">
      <Testimonies match={match} racers={flag.racers} testimonies={flag.testimonies} />
      {hits.length > 0 && <HitTable card={card} begin={begin} hits={hits} label="The hit in question" />}
      {remedies.length > 0 && (
        <div class="actions">
          {remedies.map(([label, edit]) => (
            <EditButton key={label} begin={begin} edit={edit}>
              {label}
            </EditButton>
          ))}
        </div>
      )}
      {match.replay && atMs !== undefined && (
        <Fold summary={`Replay at ${raceTime(atMs)}`}>
          <ReplayPlayer match={match} replay={match.replay} followed={flag.racers.at(-1)} startMs={atMs} />
        </Fold>
      )}
    </div>
  );
}

export function Flags({ card, begin }: CardProps) {
  if (card.flags.length === 0)
    return (
      <p class="all-clear">
        {isOver(card.match) ? "No flags: nothing here needs a closer look." : "No flags so far."}
      </p>
    );
  return (
    <Panel title="Flags" class="doubts flags" aside={<span class="facts">A flag penalises nobody.</span>}>
      {card.flags.map((flag) => (
        <Fold
          key={JSON.stringify([flag.kind, flag.racers, flag.view, flag.atMs, flag.serial, flag.seat])}
          class="flag"
          summary={
            <span>
              <b>{LABELS[flag.kind]}</b> <bdi>{flag.text}</bdi>
            </span>
          }
        >
          <Evidence card={card} begin={begin} flag={flag} />
        </Fold>
      ))}
    </Panel>
  );
}
