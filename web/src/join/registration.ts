// Sends an engine to the arena, to be checked or registered.
import { get, post, withQuery } from '../api/client.ts';
import type { Challenge, Check, Registration } from '../api/types.ts';
import { AUTHOR_HEADER } from '../author/account.ts';
import { type AuthorKey, registrationLines } from '../author/key.ts';
import { solve } from '../pow/solve.ts';
import type { PickedEngine } from '../ui/engine-picker.ts';
import { number } from '../ui/format.ts';

/** The form's fields. Those that it does not show are missing. */
export interface Papers {
  game: string;
  name: string;
  license: string;
  agent?: string;
  contact?: string;
  author?: string;
  parent?: string;
}

function uploadOf({ wasm, files }: PickedEngine): FormData {
  const form = new FormData();
  form.append('wasm', new Blob([wasm]));
  for (const { path, bytes } of files) form.append(path, new Blob([bytes]));
  return form;
}

export const check = (engine: PickedEngine) => post<Check>('/api/check', uploadOf(engine));

export interface Progress {
  /** `share` is missing when there is no telling. */
  report(doing: string, share?: number): void;
  /** Heeded until the engine is sent. After that, giving up could lose its token. */
  signal: AbortSignal;
}

export async function register(
  engine: PickedEngine,
  papers: Papers,
  key: AuthorKey | undefined,
  progress: Progress,
): Promise<Registration> {
  const { game, name, license, agent, contact, author, parent } = papers;
  progress.report('Working on the proof', 0);
  const pow = await solve(await get<Challenge>('/api/pow'), {
    signal: progress.signal,
    onProgress: ({ hashes, chance }) =>
      progress.report(`Working on the proof: ${number(hashes / 1e6, 1)} million hashes tried`, chance),
  });

  progress.report('Sending the engine');
  const headers: Record<string, string> = { 'X-Arena-Pow': pow };
  if (key) headers[AUTHOR_HEADER] = await key.sign(await registrationLines({ ...engine, game, name, pow, parent }));
  const upload = uploadOf(engine);
  // Addresses get logged, so a contact goes in the body.
  if (contact) upload.append('contact', contact);
  return post<Registration>(withQuery('/api/engines', { game, name, license, agent, author, parent }), upload, headers);
}
