-- Times are milliseconds since 1970, and a day is the time at which it starts in UTC.

CREATE TABLE arena (
  secret BLOB,
  opened_at INTEGER,
  -- Not null while the operators have paused it.
  pause_reason TEXT,
  last_official_at INTEGER,
  last_kind TEXT,
  history_day INTEGER
) STRICT;
INSERT INTO arena DEFAULT VALUES;

CREATE TABLE authors (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  public_key TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  renamed_at INTEGER,
  first_pass_at INTEGER,
  is_flagged INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Every name that an author has had.
CREATE TABLE author_names (
  name TEXT PRIMARY KEY,
  author INTEGER NOT NULL REFERENCES authors
) STRICT, WITHOUT ROWID;

CREATE TABLE engines (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  -- What it was called, if the operators have hidden that.
  hidden_name TEXT UNIQUE,
  game TEXT NOT NULL,
  is_reference INTEGER NOT NULL DEFAULT 0,
  sha256 TEXT NOT NULL,
  wasm_bytes INTEGER NOT NULL,
  content_hash TEXT NOT NULL,
  registered_at INTEGER NOT NULL,
  token_hash TEXT,
  network TEXT,
  took_reserved_place INTEGER NOT NULL DEFAULT 0,
  author INTEGER REFERENCES authors,
  -- The first version of its line, once there are two.
  line INTEGER REFERENCES engines,
  parent INTEGER UNIQUE REFERENCES engines,
  agent TEXT,
  license TEXT NOT NULL DEFAULT 'private',
  contact TEXT,
  compiled_at INTEGER,
  passed_at INTEGER,
  gate_games INTEGER NOT NULL DEFAULT 0,
  gate_wins INTEGER NOT NULL DEFAULT 0,
  gate_waited INTEGER NOT NULL DEFAULT 0,
  crashes INTEGER NOT NULL DEFAULT 0,
  guard_voids INTEGER NOT NULL DEFAULT 0,
  is_suspended INTEGER NOT NULL DEFAULT 0,
  rests_until INTEGER,
  retired_at INTEGER,
  departure TEXT,
  replaced_by INTEGER REFERENCES engines,
  fallen_number INTEGER,
  has_files INTEGER NOT NULL DEFAULT 1,
  -- Sums over the official games that count.
  wins INTEGER NOT NULL DEFAULT 0,
  draws INTEGER NOT NULL DEFAULT 0,
  losses INTEGER NOT NULL DEFAULT 0,
  moves INTEGER NOT NULL DEFAULT 0,
  charged REAL NOT NULL DEFAULT 0,
  docking REAL NOT NULL DEFAULT 0,
  peak_bytes INTEGER NOT NULL DEFAULT 0,
  last_played INTEGER
) STRICT;
CREATE INDEX engines_by_time ON engines (registered_at);
CREATE INDEX engines_by_author ON engines (author);
CREATE INDEX engines_by_line ON engines (line);
CREATE INDEX engines_active ON engines (content_hash) WHERE retired_at IS NULL;
CREATE UNIQUE INDEX engines_fallen ON engines (game, fallen_number);

CREATE TABLE engine_files (
  engine INTEGER NOT NULL REFERENCES engines,
  path TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  PRIMARY KEY (engine, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE links (
  one INTEGER NOT NULL REFERENCES engines,
  other INTEGER NOT NULL REFERENCES engines,
  difference REAL NOT NULL,
  error95 REAL NOT NULL,
  PRIMARY KEY (one, other)
) STRICT, WITHOUT ROWID;

CREATE TABLE spent_challenges (
  challenge TEXT PRIMARY KEY,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE checks (
  day INTEGER NOT NULL,
  network TEXT NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (day, network)
) STRICT, WITHOUT ROWID;

-- Games that have started. The transaction that stores a game deletes its row here.
CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  black INTEGER NOT NULL REFERENCES engines,
  white INTEGER NOT NULL REFERENCES engines,
  seed INTEGER NOT NULL,
  movetime INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  failures INTEGER NOT NULL DEFAULT 0,
  not_before INTEGER NOT NULL
) STRICT;

CREATE TABLE games (
  -- Always later than the last, so that one who polls with `since` misses nothing.
  ended_at INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  black INTEGER NOT NULL REFERENCES engines,
  white INTEGER NOT NULL REFERENCES engines,
  started_at INTEGER NOT NULL,
  winner TEXT,
  reason TEXT NOT NULL,
  plies INTEGER NOT NULL,
  is_rated INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_kind ON games (kind, ended_at);
CREATE INDEX games_by_game ON games (kind, game, ended_at);

-- Each game from each engine's side.
CREATE TABLE sides (
  engine INTEGER NOT NULL REFERENCES engines,
  kind TEXT NOT NULL,
  ended_at INTEGER NOT NULL REFERENCES games,
  opponent INTEGER NOT NULL REFERENCES engines,
  outcome TEXT NOT NULL,
  moves INTEGER NOT NULL,
  instructions INTEGER NOT NULL,
  charged INTEGER NOT NULL,
  memory_bytes INTEGER NOT NULL,
  PRIMARY KEY (engine, kind, ended_at)
) STRICT, WITHOUT ROWID;
CREATE INDEX sides_by_outcome ON sides (engine, kind, outcome, ended_at);

-- Both of these hold JSON, in zlib's format.
CREATE TABLE records (
  ended_at INTEGER PRIMARY KEY REFERENCES games,
  body BLOB NOT NULL
) STRICT;
CREATE TABLE transcripts (
  ended_at INTEGER NOT NULL REFERENCES games,
  engine INTEGER NOT NULL REFERENCES engines,
  body BLOB NOT NULL,
  PRIMARY KEY (ended_at, engine)
) STRICT;

-- The sums of the games that count, for each pair both ways round.
CREATE TABLE meetings (
  engine INTEGER NOT NULL REFERENCES engines,
  opponent INTEGER NOT NULL REFERENCES engines,
  wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  PRIMARY KEY (engine, opponent)
) STRICT, WITHOUT ROWID;

CREATE TABLE days (
  day INTEGER PRIMARY KEY,
  games INTEGER NOT NULL,
  instructions INTEGER NOT NULL
) STRICT;

CREATE TABLE history (
  engine INTEGER NOT NULL REFERENCES engines,
  day INTEGER NOT NULL,
  rate REAL NOT NULL,
  error95 REAL NOT NULL,
  is_provisional INTEGER NOT NULL,
  PRIMARY KEY (engine, day)
) STRICT, WITHOUT ROWID;
