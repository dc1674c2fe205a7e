// The key that this browser keeps, and what the arena knows of its author.
import { ApiError, post } from '../api/client.ts';
import type { Whoami } from '../api/types.ts';
import { AuthorKey } from './key.ts';

const STORED_AS = 'drydock.authorKey';
export const AUTHOR_HEADER = 'X-Arena-Author';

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
    return await post<Whoami>(
      '/api/authors/whoami',
      { at },
      { [AUTHOR_HEADER]: await key.sign(['tinyai-author-whoami-1', at]) },
    );
  } catch (error) {
    if (error instanceof ApiError && error.code === 'author_not_found') return null;
    throw error;
  }
}

export async function rename(key: AuthorKey, from: string, to: string): Promise<void> {
  const at = new Date().toISOString();
  await post(
    '/api/authors/rename',
    { from, to, at },
    { [AUTHOR_HEADER]: await key.sign(['tinyai-author-rename-1', from, to, at]) },
  );
}
