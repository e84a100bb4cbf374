-- The next start derives everything again.
UPDATE derived.version SET version = 0;

ALTER TABLE derived.racers
  ADD COLUMN ending text,
  ADD COLUMN distance_m bigint,
  ADD COLUMN arena_points integer;

CREATE OR REPLACE VIEW report.results AS
SELECT match_id, started_at, route_id, route_name, r.id AS racer, player_id, name, machine,
  CASE WHEN state = 'finished' THEN place END AS place,
  CASE WHEN state = 'finished' AND place <= 20 THEN 21 - place ELSE 0 END - penalty_points AS points,
  hits_landed, hits_taken, damage_dealt, wrecks_caused, wrecks_suffered, shield_blocks, best_lap_ms,
  finish_time_ms, penalty_points, disqualified,
  CASE WHEN state IN ('finished', 'unplaced') THEN ending END AS ending,
  distance_m, arena_points AS estimated_arena_points
FROM derived.racers r JOIN report.matches USING (match_id)
WHERE state NOT IN ('abandoned', 'void');
