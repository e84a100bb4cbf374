-- Who may rule. Rulings name their referee as text, and so outlive these rows.

CREATE TABLE referees (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text NOT NULL,
  -- The name in lower case. The server works it out, as lower() depends on the database's locale.
  name_key text COLLATE "C" NOT NULL UNIQUE,
  -- See server/access/passwords.h.
  password_hash text NOT NULL,
  joined_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE referee_sessions (
  token_sha256 bytea PRIMARY KEY,
  referee_id integer NOT NULL REFERENCES referees ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);

CREATE TABLE referee_invitations (
  code_sha256 bytea PRIMARY KEY,
  -- Whose password it replaces. NULL makes a new referee.
  referee_id integer REFERENCES referees ON DELETE CASCADE,
  -- NULL for referee.conf and for the server. A removed referee cannot come back by a link of their own.
  invited_by integer REFERENCES referees ON DELETE CASCADE,
  -- The server printed it, and it is void once there is a referee.
  printed boolean NOT NULL,
  expires_at timestamptz NOT NULL
);
