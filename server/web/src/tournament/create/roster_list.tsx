import { useId } from "preact/hooks";
import { OrderEditor } from "../../referee/order_editor";
import { useStore } from "../../store";
import { isolate, Name } from "../../ui/name";
import { changeDraft, draft, type RosterEntry } from "./draft";
import { Suggestions } from "./suggesting_field";

function Row({ entry, pcList }: { entry: RosterEntry; pcList: string }) {
  const replace = (...entries: RosterEntry[]) =>
    changeDraft({
      roster: draft.value.roster.flatMap((other) => (other.key === entry.key ? entries : other)),
    });
  return (
    <>
      <Name name={entry.name} />
      <input
        aria-label={`PC of ${isolate(entry.name)}`}
        placeholder="PC"
        list={pcList}
        autocomplete="off"
        value={entry.machine}
        onInput={(event) => replace({ ...entry, machine: event.currentTarget.value })}
      />
      <button
        type="button"
        class="button quiet"
        aria-label={`Remove ${isolate(entry.name)}`}
        onClick={() => replace()}
      >
        ✕
      </button>
    </>
  );
}

/** In the order of seeding. */
export function RosterList({ machines }: { machines: string[] }) {
  const { roster } = useStore(draft);
  const pcList = useId();
  const byKey = new Map(roster.map((entry) => [entry.key, entry]));
  const describe = (key: string) => {
    const entry = byKey.get(key);
    return { text: isolate(entry?.name ?? ""), label: entry && <Row entry={entry} pcList={pcList} /> };
  };
  return (
    <div class="roster-list only-order">
      <OrderEditor
        order={roster.map(({ key }) => ({ key, didNotFinish: false }))}
        describe={describe}
        onChange={(order) => changeDraft({ roster: order.flatMap(({ key }) => byKey.get(key) ?? []) })}
      />
      <Suggestions id={pcList} values={machines} />
    </div>
  );
}
