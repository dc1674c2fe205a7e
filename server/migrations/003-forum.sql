-- The forum and the sponsors.

CREATE TABLE forum (is_closed INTEGER NOT NULL) STRICT;
INSERT INTO forum VALUES (FALSE);

-- No id of a thread or a post is given out twice, since signatures name them.
CREATE TABLE threads (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  category TEXT NOT NULL,
  posts INTEGER NOT NULL DEFAULT 0,
  -- The id orders threads, since two posts may have one time.
  last_post INTEGER,
  last_post_at INTEGER,
  is_locked INTEGER NOT NULL DEFAULT 0,
  -- Null once someone else has replied, and for the operators' threads.
  unanswered_since INTEGER
) STRICT;
CREATE INDEX threads_by_activity ON threads (last_post);
CREATE INDEX threads_by_category ON threads (category, last_post);
CREATE INDEX threads_unanswered ON threads (unanswered_since) WHERE unanswered_since IS NOT NULL;

CREATE TABLE posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
  number INTEGER NOT NULL,
  -- Both are null for the operators.
  author INTEGER REFERENCES authors,
  consent TEXT,
  created_at INTEGER NOT NULL,
  edited_at INTEGER,
  edits INTEGER NOT NULL DEFAULT 0,
  is_hidden INTEGER NOT NULL DEFAULT 0,
  engine INTEGER REFERENCES engines,
  game TEXT,
  wasm_sha256 TEXT,
  title TEXT,
  -- Null once it is deleted, as are the four above.
  body TEXT
) STRICT;
CREATE INDEX posts_by_thread ON posts (thread);
CREATE INDEX posts_hidden ON posts (thread) WHERE is_hidden;

-- A report stays after its review, so that it cannot be sent again.
CREATE TABLE reports (
  post INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
  author INTEGER NOT NULL REFERENCES authors,
  reason TEXT NOT NULL,
  -- Null once the operators have reviewed it.
  network TEXT,
  PRIMARY KEY (post, author)
) STRICT, WITHOUT ROWID;

-- What limits are counted from, for about a day. Deleting a post gives nothing back.
CREATE TABLE forum_acts (
  made_at INTEGER NOT NULL,
  -- thread, reply, edit or report.
  kind TEXT NOT NULL,
  author INTEGER NOT NULL,
  is_newcomer INTEGER NOT NULL,
  network TEXT NOT NULL,
  post INTEGER NOT NULL,
  fingerprint TEXT
) STRICT;
CREATE INDEX forum_acts_by_time ON forum_acts (made_at);

CREATE TABLE sponsors (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  token_hash TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE signs (
  sponsor INTEGER NOT NULL REFERENCES sponsors ON DELETE CASCADE,
  up_at INTEGER NOT NULL,
  down_at INTEGER NOT NULL,
  PRIMARY KEY (sponsor, up_at)
) STRICT, WITHOUT ROWID;

CREATE TABLE sponsor_codes (
  code_hash TEXT PRIMARY KEY,
  sponsor INTEGER NOT NULL REFERENCES sponsors ON DELETE CASCADE,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A link that has ended keeps its row with no sponsor, so that the next has a later `since`.
CREATE TABLE sponsor_links (
  author INTEGER PRIMARY KEY REFERENCES authors,
  sponsor INTEGER REFERENCES sponsors ON DELETE SET NULL,
  since INTEGER NOT NULL
) STRICT;
CREATE INDEX sponsor_links_by_sponsor ON sponsor_links (sponsor);

CREATE TABLE logos (
  engine INTEGER PRIMARY KEY REFERENCES engines,
  sponsor INTEGER NOT NULL REFERENCES sponsors ON DELETE CASCADE,
  set_at INTEGER NOT NULL,
  sha256 TEXT NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  image BLOB NOT NULL
) STRICT;
CREATE INDEX logos_by_hash ON logos (sha256);
