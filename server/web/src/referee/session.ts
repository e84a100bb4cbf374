// Who is signed in on this device, and the calls that only they may make.
import { type Session, sessionFromJSON } from "#proto/access";
import { type Options, type Resource, useResource } from "../api/resource";
import { type Reply, request } from "../api/request";
import { Store, useStore } from "../store";

const KEY = "blurlan.session";
/** Only a refused call shows that the server has ended a session, so the desk never stops asking. */
const SESSION_CHECK_MS = 10_000;

/** Public pages may be embedded, and their links lead on to the desk without asking the server. */
export const FRAMED = window.top !== window.self;

// A browser that forbids storage throws on any use of it. The session then lasts as long as the page.
function stored(): Session | undefined {
  try {
    const { referee, token } = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Session>;
    return referee && token && !FRAMED ? { referee, token } : undefined;
  } catch {
    return undefined;
  }
}

const current = new Store(stored());
addEventListener("storage", () => current.set(stored()));

export function setSession(session: Session | undefined) {
  current.set(session);
  try {
    if (session) localStorage.setItem(KEY, JSON.stringify(session));
    else localStorage.removeItem(KEY);
  } catch {
    // See above.
  }
}

/** Their name. Undefined for a spectator. */
export function useReferee(): string | undefined {
  return useStore(current)?.referee;
}

function post(rpc: string, body: object, headers: Record<string, string> = {}): Promise<Reply> {
  return request(`/api/v1/referee/${rpc}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
}

/** `body` is protobuf JSON. A session that the server has ended is forgotten, which brings up the sign-in form. */
export async function call(rpc: string, body: object = {}): Promise<Reply> {
  const token = current.value?.token ?? "";
  const reply = await post(rpc, body, { Authorization: `Bearer ${token}` });
  if (reply.kind === "refused" && reply.status === 401 && current.value?.token === token)
    setSession(undefined);
  return reply;
}

export async function openSession(rpc: "SignIn" | "AcceptInvite", body: object): Promise<Reply> {
  const reply = await post(rpc, body);
  if (reply.kind === "ok") setSession(sessionFromJSON(reply.json));
  return reply;
}

/** `useResource` for a call that only reads. `decode` must be the same function at every render. */
export function useCall<T>(
  rpc: string,
  body: object,
  decode: (json: unknown) => T,
  options?: Options<T>,
): Resource<T> {
  const key = JSON.stringify([useStore(current)?.token, rpc, body]);
  return useResource(key, decode, { pollMs: SESSION_CHECK_MS, ...options, ask: () => call(rpc, body) });
}
