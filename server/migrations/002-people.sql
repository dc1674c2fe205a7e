-- Games against people. One that is not shared is deleted some days after it ends.
CREATE TABLE visits (
  id TEXT PRIMARY KEY,
  token_hash TEXT NOT NULL,
  engine INTEGER NOT NULL REFERENCES engines,
  -- The person's.
  side TEXT NOT NULL,
  -- These two are kept only until the game ends.
  network TEXT,
  country TEXT,
  started_at INTEGER NOT NULL,
  moved_at INTEGER NOT NULL,
  ended_at INTEGER,
  winner TEXT,
  reason TEXT,
  void_cause TEXT,
  plies INTEGER NOT NULL DEFAULT 0,
  is_counted INTEGER NOT NULL DEFAULT 0,
  shared_at INTEGER,
  -- A record's JSON, in zlib's format.
  body BLOB NOT NULL
) STRICT;
CREATE INDEX visits_unshared ON visits (ended_at) WHERE shared_at IS NULL;
CREATE INDEX visits_shared ON visits (shared_at) WHERE shared_at IS NOT NULL;

-- What each network has started today, and how many of its games have counted.
CREATE TABLE visit_quotas (
  day INTEGER NOT NULL,
  network TEXT NOT NULL,
  started INTEGER NOT NULL,
  counted INTEGER NOT NULL,
  PRIMARY KEY (day, network)
) STRICT, WITHOUT ROWID;

-- The sums of the games that count, from the engine's side. They outlive the games.
CREATE TABLE visit_totals (
  engine INTEGER NOT NULL REFERENCES engines,
  -- Empty when it is unknown.
  country TEXT NOT NULL,
  wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  PRIMARY KEY (engine, country)
) STRICT, WITHOUT ROWID;
