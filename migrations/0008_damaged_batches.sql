-- Rows of capture_batches that did not read back, with their bytes as they were found. Their records are taken
-- out of streams.stored_ranges, so that the agent sends them again. Rows stay here after that.
CREATE TABLE damaged_batches (
  stream integer NOT NULL REFERENCES streams,
  first_seq bigint NOT NULL,
  last_seq bigint NOT NULL,
  received_at timestamptz NOT NULL,
  records bytea NOT NULL,
  -- The stream's first revision without the batch.
  revision bigint NOT NULL,
  found_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (stream, revision, first_seq)
);
