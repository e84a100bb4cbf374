import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type AccessInfo, accessInfoFromJSON } from "#proto/access";
import { dataOf, useResource } from "../api/resource";
import { useTitle } from "../router";
import { Form, Problem, TextField } from "../ui/form";
import { useSending } from "./rule";
import { openSession, useReferee } from "./session";

function HttpsOffer({ access }: { access: AccessInfo }) {
  if (!access.httpsUrl || location.protocol === "https:") return null;
  const here = new URL(location.pathname + location.hash, access.httpsUrl);
  // The name by which this device reaches the server is known to work; the server's own guess is not.
  here.hostname = location.hostname;
  return (
    <div class="https-offer">
      <p>
        {access.httpsOnly
          ? "This server takes referees over HTTPS only."
          : "Others on this network could read a password that is sent from here."}{" "}
        <a href={here.href}>Continue over HTTPS</a>
      </p>
      <p class="facts">
        The browser will warn of the certificate, which the server made itself. Its SHA-256 is{" "}
        <code>{access.certificateSha256}</code>
      </p>
    </div>
  );
}

interface Props {
  title: string;
  /** Of an invitation. */
  code?: string;
  onDone?: () => void;
}

export function SessionForm({ title, code, onDone }: Props) {
  useTitle(title);
  // The feed does not tell of referees.
  const access = dataOf(useResource("/api/v1/access", accessInfoFromJSON, { pollMs: 10_000 }));
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const { send, busy, problem } = useSending();
  const submit = async () => {
    const body = { code, name: name.trim(), password };
    const reply = await send(() => openSession(code ? "AcceptInvite" : "SignIn", body));
    if (reply?.kind === "ok") onDone?.();
  };
  return (
    <section class="panel gate" aria-label={title}>
      <h1>{title}</h1>
      {access && <HttpsOffer access={access} />}
      {!(access?.httpsOnly && location.protocol !== "https:") && (
        <Form onSubmit={submit}>
          {code && (
            <p class="facts">Your name goes on every ruling that you make. Choose a password for it.</p>
          )}
          <TextField
            label="Name"
            name="name"
            autocomplete="username"
            required
            value={name}
            onChange={setName}
          />
          <TextField
            label="Password"
            name="password"
            type="password"
            autocomplete={code ? "new-password" : "current-password"}
            required
            value={password}
            onChange={setPassword}
          />
          <Problem text={problem} />
          <button class="button primary" aria-busy={busy}>
            {code ? "Become a referee" : "Sign in"}
          </button>
        </Form>
      )}
      {!code && access && (
        <p class="facts">
          {access.hasReferees
            ? "New here, or lost your password? Any referee can make you a link."
            : "There is no referee yet. Open the link that the server printed after “First referee”."}
        </p>
      )}
    </section>
  );
}

/** Shows the sign-in form in place of its children until a referee is signed in. */
export function RequireReferee({ children }: { children: ComponentChildren }) {
  return useReferee() === undefined ? <SessionForm title="Referees sign in" /> : <>{children}</>;
}
