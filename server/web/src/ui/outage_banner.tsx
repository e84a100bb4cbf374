import { outage } from "../api/resource";
import { useStore } from "../store";

export function OutageBanner() {
  const cause = useStore(outage);
  if (cause === undefined) return null;
  return (
    <p class="outage" role="alert">
      <strong>Disconnected.</strong> {cause} This page may be out of date, and reconnects by itself.
    </p>
  );
}
