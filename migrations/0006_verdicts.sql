-- The words of a ruling, copied from it for the SQL views. Older rulings have none.
ALTER TABLE rulings
  ADD COLUMN summary text,
  ADD COLUMN reason text,
  ADD COLUMN state_before text,
  ADD COLUMN state_after text,
  ADD COLUMN undoes bigint;

-- The next start derives everything again.
DELETE FROM derived.matches;
UPDATE derived.version SET version = 0;

ALTER TABLE derived.matches
  -- blurlan.v1.Match as a zstd frame: before the rulings on players and places, and without its hits and replay.
  ADD COLUMN evidence bytea NOT NULL,
  -- blurlan.v1.Match; see server/verdict/outline.h. Empty for a race that no agent saw.
  ADD COLUMN outline bytea NOT NULL,
  ADD COLUMN typed_id text COLLATE "C",
  ADD COLUMN confirmed_by text,
  ADD COLUMN tournament text,
  ADD COLUMN heat text;
CREATE INDEX ON derived.matches (typed_id) WHERE typed_id IS NOT NULL;

ALTER TABLE derived.racers
  ADD COLUMN penalty_points integer NOT NULL,
  ADD COLUMN disqualified boolean NOT NULL;

CREATE OR REPLACE VIEW report.matches AS
SELECT m.id AS match_id, to_timestamp(started_unix_ms / 1000.0) AS started_at, duration_ms, state, place_source,
  arena, route_id, r.name AS route_name, title, racer_count, player_count, confirmed_by, tournament, heat
FROM derived.matches m LEFT JOIN derived.routes r ON r.id = route_id;

CREATE OR REPLACE VIEW report.results AS
SELECT match_id, started_at, route_id, route_name, r.id AS racer, player_id, name, machine,
  CASE WHEN state = 'finished' THEN place END AS place,
  CASE WHEN state = 'finished' AND place <= 20 THEN 21 - place ELSE 0 END - penalty_points AS points,
  hits_landed, hits_taken, damage_dealt, wrecks_caused, wrecks_suffered, shield_blocks, best_lap_ms,
  finish_time_ms, penalty_points, disqualified
FROM derived.racers r JOIN report.matches USING (match_id)
WHERE state NOT IN ('abandoned', 'void');

CREATE OR REPLACE VIEW report.hits AS
SELECT h.match_id, started_at, at_ms, powerup,
  firer, f.player_id AS firer_player_id, f.name AS firer_name,
  victim, v.player_id AS victim_player_id, v.name AS victim_name,
  damage, shielded, wrecked, witnesses
FROM derived.hits h JOIN report.matches USING (match_id)
  LEFT JOIN derived.racers f ON f.match_id = h.match_id AND f.id = firer
  LEFT JOIN derived.racers v ON v.match_id = h.match_id AND v.id = victim
WHERE state NOT IN ('abandoned', 'void') AND powerup NOT IN ('nitro', 'repair') AND firer IS DISTINCT FROM victim;

CREATE OR REPLACE VIEW report.party_matches AS
SELECT p.id AS party_id, p.name AS party_name, m.id AS match_id
FROM derived.parties p JOIN derived.matches m
  ON started_unix_ms >= from_unix_ms AND (until_unix_ms IS NULL OR started_unix_ms < until_unix_ms)
WHERE state NOT IN ('abandoned', 'void') AND (counts_solo_races OR NOT solo);

CREATE OR REPLACE VIEW report.rulings AS
SELECT id AS ruling_id, made_at, referee, kind, summary, reason, state_before, state_after, undoes FROM rulings;
