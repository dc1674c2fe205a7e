// The arena's hints tell a program which header or field to change. These tell a person at a page what to do.
const AGAIN = 'Send it again.';
const RELOAD = 'Reload the page, and try again.';
const CLOCK = "Set this device's clock right, and try again.";
const BAD_KEY = 'Import your author key again.';
const FEWER_GAMES = 'Choose fewer games if some are left.';
const SEE_TRY = 'The Try page makes the same check in your browser, with no limit.';

/** By error code. A code that is not here keeps the arena's hint. */
export const ADVICE: Record<string, string> = {
  bad_request: RELOAD,
  not_found: 'It may have been removed.',
  arena_paused: 'Try again when it has resumed.',
  token_required: 'Enter the token.',
  bad_token: 'Check that you pasted the whole token.',

  pow_required: AGAIN,
  pow_invalid: AGAIN,
  pow_expired: AGAIN,
  pow_used: AGAIN,
  person_check_failed: 'Try again.',
  engine_unavailable: 'Reload the page, and choose another.',

  check_client_limit: SEE_TRY,
  check_daily_limit: SEE_TRY,
  wasm_required: 'The file is empty. Build it again, and choose it again.',
  contact_required: 'Fill in the contact, or choose the Private licence.',
  parent_not_yours: 'Import the key that registered it, or choose no previous version.',
  parent_not_latest: 'Reload the page, and choose the latest one as the previous version.',

  bad_author_proof: BAD_KEY,
  bad_author_signature: BAD_KEY,
  author_required: 'Fill in the author name.',
  author_renamed: RELOAD,
  bad_whoami_time: CLOCK,
  bad_rename_request: CLOCK,

  player_unavailable: 'Reload the page, and choose another.',
  round_browser_limit: FEWER_GAMES,
  round_client_limit: FEWER_GAMES,
  round_daily_limit: FEWER_GAMES,

  forum_closed: 'You can still read.',
  forum_authors_only: 'Enter an engine with this key first, on the Join page.',
  forum_thread_daily_limit: 'You can still reply.',
  external_url: 'Leave it out. For something in the arena, use “Point at an engine, a game or a module”.',
  invalid_reference: 'Correct it under “Point at an engine, a game or a module”, or leave it empty.',
  post_not_yours: 'Import the key that wrote it.',

  bad_sponsor_token: 'Check that you pasted the whole of it. The operators can give you a new one.',
  author_has_sponsor: 'The author can unlink that sponsor on their own page.',
  invalid_logo: 'Choose a still WebP, a PNG or a JPEG.',
};
