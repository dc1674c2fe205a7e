// arena.mjs link-sponsor and arena.mjs unlink-sponsor.
import { AUTHOR_HEADER, linkLines, unlinkLines } from '../../web/src/author/key.ts';
import { Failure } from '../src/types.ts';
import type { Console } from './console.ts';
import { loadOrMakeKey } from './credentials.ts';
import type { Arguments } from './options.ts';
import { ask, textOf } from './remote.ts';

const sponsorIn = (answer: Record<string, unknown>) => (answer.sponsor ?? {}) as { name?: unknown; since?: unknown };

export async function linkSponsor(given: Arguments, console: Console): Promise<void> {
  const [server, code, key] = [given.server(), given.operand.trim(), await loadOrMakeKey(given, false)];
  const answer = await ask(server, '/api/sponsor-link', { code }, { [AUTHOR_HEADER]: await key.sign(linkLines(code)) });
  console.line(`${textOf(answer.author)} is now linked to ${textOf(sponsorIn(answer).name)}.`);
  console.json(answer);
}

export async function unlinkSponsor(given: Arguments, console: Console): Promise<void> {
  const [server, author, key] = [given.server(), given.text('author')!, await loadOrMakeKey(given, false)];
  const { name, since } = sponsorIn(await ask(server, `/api/authors/${encodeURIComponent(author)}`));
  if (typeof since !== 'string')
    throw new Failure({ code: 'not_linked', message: `${textOf(author)} has no sponsor`, hint: 'Check --author.' });
  const headers = { [AUTHOR_HEADER]: await key.sign(unlinkLines(author, since)) };
  const answer = await ask(server, '/api/sponsor-link/remove', { author }, headers);
  console.line(`${textOf(author)} is no longer linked to ${textOf(name)}.`);
  console.json(answer);
}
