// What stands in for results that are not there.
import type { ComponentChildren } from "preact";
import type { Resource } from "../api/resource";
import { Link, useLocation } from "../router";

export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="notice">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function JoinAdvice() {
  return (
    <>
      <p>
        On each PC that runs Blur, open <b>{location.host}/join</b> and follow its steps. Races then show here
        by themselves.
      </p>
      <Link class="button primary" href="/join">
        Join the party
      </Link>
    </>
  );
}

export function NoRaces() {
  return (
    <Notice title="No races yet">
      <JoinAdvice />
    </Notice>
  );
}

export function Waiting() {
  return (
    <p class="loading" role="status">
      Waiting for the server…
    </p>
  );
}

export function Loaded<T>({
  resource,
  children,
}: {
  resource: Resource<T>;
  children: (data: T) => ComponentChildren;
}) {
  const { path } = useLocation();
  switch (resource.state) {
    case "ready":
      return <>{children(resource.data)}</>;
    case "loading":
      return <Waiting />;
    case "refused":
      return (
        <Notice title="The server refused this request">
          <p role="alert">{resource.message}</p>
          <Link class="button" href={path}>
            Use the defaults
          </Link>
        </Notice>
      );
  }
}
