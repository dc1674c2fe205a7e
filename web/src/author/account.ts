// The key that this browser keeps, and what the arena knows of its author.
import { ApiError, post } from '../api/client.ts';
import type { Whoami } from '../api/types.ts';
import { AUTHOR_HEADER, AuthorKey } from './key.ts';

const STORED_AS = 'drydock.authorKey';
const LAST_AUTHOR = 'drydock.author';
const RECENT_MS = 5 * 60_000;

export const signature = async (key: AuthorKey, lines: string[]) => ({ [AUTHOR_HEADER]: await key.sign(lines) });

export async function storedKey(): Promise<AuthorKey | null> {
  const text = localStorage.getItem(STORED_AS);
  return text === null ? null : AuthorKey.fromFile(text);
}

export function storeKey(key: AuthorKey | null): void {
  if (key) localStorage.setItem(STORED_AS, key.file);
  else localStorage.removeItem(STORED_AS);
}

/** Null for a key that has registered nothing yet. */
export async function whoami(key: AuthorKey): Promise<Whoami | null> {
  const at = new Date().toISOString();
  try {
    return await post<Whoami>('/api/authors/whoami', { at }, await signature(key, ['tinyai-author-whoami-1', at]));
  } catch (error) {
    if (error instanceof ApiError && error.code === 'author_not_found') return null;
    throw error;
  }
}

/** Spares the arena's limit on whoami while someone reads page after page. */
export async function recentWhoami(key: AuthorKey): Promise<Whoami | null> {
  const last = JSON.parse(sessionStorage.getItem(LAST_AUTHOR) ?? '{}') as { of?: string; at: number; author: Whoami };
  if (last.of === key.publicKey && Date.now() - last.at < RECENT_MS) return last.author;
  const author = await whoami(key);
  if (author) sessionStorage.setItem(LAST_AUTHOR, JSON.stringify({ of: key.publicKey, at: Date.now(), author }));
  return author;
}

/** The author whose key this browser has, if that can be told. */
export async function authorHere(): Promise<{ key: AuthorKey; name: string } | null> {
  try {
    const key = await storedKey();
    const author = key && (await recentWhoami(key));
    return key && author && { key, name: author.name };
  } catch {
    // Join says what is wrong with a key. Other pages only offer less.
    return null;
  }
}

export async function rename(key: AuthorKey, from: string, to: string): Promise<void> {
  sessionStorage.removeItem(LAST_AUTHOR);
  const at = new Date().toISOString();
  await post('/api/authors/rename', { from, to, at }, await signature(key, ['tinyai-author-rename-1', from, to, at]));
}
