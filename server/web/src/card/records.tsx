// What a witness sent, untouched.
import type { Record as RecordMessage } from "#proto/capture";
import type { GetRecordsReply } from "#proto/desk";
import type { Json } from "../api/json";
import { count } from "../format";
import { useCall } from "../referee/session";
import { Problem } from "../ui/form";
import { payloadRows } from "./payload";

/** GetRecords takes no more. */
const MOST_RECORDS = 200;
/** A stored record never changes. */
const SELDOM = { pauseMs: 60_000, pollMs: 60_000 };

/** Records stay JSON, since the point is to show them as they travel. */
type RawRecord = Json<RecordMessage>;

function rawRecords(json: unknown): RawRecord[] {
  return (json as Json<GetRecordsReply>).records ?? [];
}

function Event({
  event: { id = 0, payload = "", victimHealth, victimShielded },
}: {
  event: NonNullable<RawRecord["event"]>;
}) {
  return (
    <>
      <p class="facts">
        Event {id}
        {victimHealth !== undefined && ` · victim's health ${victimHealth}`}
        {victimShielded && " · shielded"}
      </p>
      <table class="payload" aria-label="Payload">
        <tbody>
          {payloadRows(id, payload).map(({ offset, hex, field }) => (
            <tr key={offset} data-field={field?.name}>
              <td>{offset}</td>
              <td>{hex}</td>
              <td>{field && `${field.name} ${field.value}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Body({ record: { event, sample, ...rest }, indexes }: { record: RawRecord; indexes: number[] }) {
  if (event) return <Event event={event} />;
  if (!sample) return <code>{JSON.stringify(rest)}</code>;
  const all = sample.racers ?? [];
  const inQuestion = all.filter(({ index = 0 }) => indexes.includes(index));
  const shown = inQuestion.length > 0 ? inQuestion : all;
  return (
    <>
      <p class="facts">
        Sample · {shown.length} of {count(all.length, "car")}
      </p>
      {shown.map((racer, i) => (
        <code key={i}>{JSON.stringify(racer)}</code>
      ))}
    </>
  );
}

/** `indexes` are the cars in question, in the witness's own numbering. */
export function Records({
  streamId,
  seqs,
  indexes,
}: {
  streamId: string;
  seqs: string[];
  indexes: number[];
}) {
  const keys = seqs.slice(0, MOST_RECORDS).map((seq) => ({ streamId, seq }));
  const records = useCall("GetRecords", { keys }, rawRecords, SELDOM);
  if (records.state === "loading") return <p class="facts">Fetching…</p>;
  if (records.state === "refused") return <Problem text={records.message} />;
  return (
    <ol class="records">
      {records.data.map((record, i) => (
        <li key={i}>
          <p class="facts">
            <b>Record {seqs[i]}</b>
            {record.seq ? `, at ${record.atMs ?? 0} ms of its stream` : " is not stored."}
          </p>
          {record.seq && <Body record={record} indexes={indexes} />}
        </li>
      ))}
    </ol>
  );
}
