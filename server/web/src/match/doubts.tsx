// What the evidence leaves open. A match without any of it shows nothing here.
import { type Match, type OpenQuestion, OpenQuestion_Kind, type View } from "#proto/match";
import { count, raceTime } from "../format";
import { Name } from "../ui/name";
import { Panel } from "../ui/panel";
import { MomentTable } from "./moment_table";
import { hitMoments } from "./moments";
import { RacerName } from "./racers";
import { viewKey } from "./views";

function Question({ match, question }: { match: Match; question: OpenQuestion }) {
  const racer = <RacerName match={match} id={question.racer} />;
  const time = raceTime(question.atMs);
  switch (question.kind) {
    case OpenQuestion_Kind.HIT:
      return (
        <li>
          The witnesses disagree about a hit on {racer} at {time}.
        </li>
      );
    case OpenQuestion_Kind.WRECK:
      return (
        <li>
          The evidence does not settle a wreck of {racer} at {time}.
        </li>
      );
    case OpenQuestion_Kind.PLACE:
      return <li>The evidence does not settle the place of {racer}.</li>;
    case OpenQuestion_Kind.PHOTO_FINISH:
      return (
        <li>
          Photo finish: {racer} is an estimated {((question.gapMs ?? 0) / 1000).toFixed(2)} s ahead of{" "}
          <RacerName match={match} id={question.rival} />, which is too close to be sure.
        </li>
      );
    case OpenQuestion_Kind.UNSPECIFIED:
      return (
        <li>
          Something about {racer} at {time} is not settled.
        </li>
      );
  }
}

function flawsOf(match: Match, view: View): string[] {
  const seats = match.openSeats.filter((seat) => viewKey(seat) === viewKey(view)).map((seat) => seat.index);
  return [
    view.lostRecords > 0 && `lost ${count(view.lostRecords, "record")}, so hits may be missing.`,
    view.badRecords > 0 && `sent ${count(view.badRecords, "record")} that could not be read.`,
    seats.length > 0 &&
      `has ${count(seats.length, "open seat")}: nothing shows who it numbered ${seats.join(", ")}.`,
  ].filter((flaw) => flaw !== false);
}

export function Doubts({ match }: { match: Match }) {
  const flaws = match.views.flatMap((view) => flawsOf(match, view).map((flaw) => ({ view, flaw })));
  if (match.openQuestions.length + flaws.length + match.withheldHits.length === 0) return null;
  return (
    <Panel title="Open questions" class="doubts">
      <ul>
        {match.openQuestions.map((question, i) => (
          <Question key={i} match={match} question={question} />
        ))}
        {flaws.map(({ view, flaw }) => (
          <li key={viewKey(view) + flaw}>
            <Name name={view.machine} /> {flaw}
          </li>
        ))}
      </ul>
      {match.withheldHits.length > 0 && (
        <>
          <p class="note">
            Withheld: {count(match.withheldHits.length, "hit")}. A hit counts for nothing when at least as
            many witnesses contradict it as saw it.
          </p>
          <MomentTable match={match} moments={hitMoments(match.withheldHits)} label="Withheld hits" />
        </>
      )}
    </Panel>
  );
}
