-- One row, with the number of the next opening to hand out.
CREATE TABLE opening_counter (next INTEGER NOT NULL) STRICT;
INSERT INTO opening_counter VALUES (0);

-- Every position that a game has started from, as a FEN without its counters.
CREATE TABLE round_starts (position TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Each is a model, by the name that the config gives it, or an engine.
CREATE TABLE round_players (
  id INTEGER PRIMARY KEY,
  model TEXT UNIQUE,
  engine INTEGER UNIQUE REFERENCES engines
) STRICT;

-- Rounds and their games are never deleted: they are the archive.
CREATE TABLE rounds (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  -- This one has White in the odd games.
  one INTEGER NOT NULL REFERENCES round_players,
  other INTEGER NOT NULL REFERENCES round_players,
  size INTEGER NOT NULL,
  -- waiting, playing, finished or stopped.
  state TEXT NOT NULL,
  request_version TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  ended_at INTEGER,
  -- Keyed hashes, kept until the round and its day have both ended.
  browser TEXT,
  network TEXT
) STRICT;
CREATE INDEX rounds_by_end ON rounds (ended_at);
CREATE INDEX rounds_of_visitors ON rounds (created_at) WHERE browser IS NOT NULL;

CREATE TABLE round_games (
  round INTEGER NOT NULL REFERENCES rounds,
  -- From 1.
  number INTEGER NOT NULL,
  counter INTEGER NOT NULL,
  eco TEXT NOT NULL,
  opening TEXT NOT NULL,
  added_plies INTEGER NOT NULL,
  ended_at INTEGER,
  reason TEXT NOT NULL,
  -- White's, from 0 to 2, once it has been won, lost or drawn.
  half_points INTEGER,
  stop_cause TEXT,
  -- What its board shows, as JSON, so that a round is read without its records.
  glance TEXT NOT NULL,
  -- A record's JSON, in zlib's format.
  body BLOB NOT NULL,
  UNIQUE (round, number)
) STRICT;

-- The games of finished rounds, from White's side.
CREATE TABLE round_totals (
  white INTEGER NOT NULL REFERENCES round_players,
  black INTEGER NOT NULL REFERENCES round_players,
  wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  PRIMARY KEY (white, black)
) STRICT, WITHOUT ROWID;
