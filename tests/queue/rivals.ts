import type { DatabaseSync } from 'node:sqlite';

/** Gives an arena engines that are past the gate, for stand-ins to play. Nothing is compiled. */
export function addRivals(database: DatabaseSync, count: number) {
  database.exec(`UPDATE engines SET compiled_at = 0;
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT ${count})
    INSERT INTO engines (name, game, sha256, wasm_bytes, content_hash, registered_at, compiled_at, passed_at)
      SELECT 'rival-' || i, game, sha256, wasm_bytes, content_hash, 0, 0, 0 FROM n, engines WHERE name = 'sentinel-chess'`);
}
