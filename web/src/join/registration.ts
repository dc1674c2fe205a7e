// Sends an engine to the arena, to be checked or registered.
import { post, withQuery } from '../api/client.ts';
import type { Check, Registration } from '../api/types.ts';
import { AUTHOR_HEADER, type AuthorKey, registrationLines } from '../author/key.ts';
import { POW_HEADER, type Progress } from '../pow/progress.ts';
import type { PickedEngine } from '../ui/engine-picker.ts';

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

export async function register(
  engine: PickedEngine,
  papers: Papers,
  key: AuthorKey | undefined,
  progress: Progress,
): Promise<Registration> {
  const { game, name, license, agent, contact, author, parent } = papers;
  const pow = await progress.prove();
  progress.report('Sending the engine');
  const headers: Record<string, string> = { [POW_HEADER]: pow };
  if (key) headers[AUTHOR_HEADER] = await key.sign(await registrationLines({ ...engine, game, name, pow, parent }));
  const upload = uploadOf(engine);
  // Addresses get logged, so a contact goes in the body.
  if (contact) upload.append('contact', contact);
  return post<Registration>(withQuery('/api/engines', { game, name, license, agent, author, parent }), upload, headers);
}
