// The forum's replies, and its signed requests.
import { get, path, post, remove } from '../api/client.ts';
import { signature } from '../author/account.ts';
import { type AuthorKey, sha256 } from '../author/key.ts';
import { POW_HEADER, type Progress } from '../pow/progress.ts';

export const CATEGORIES = {
  announcements: 'Announcements',
  rejections: 'Rejections',
  bugs: 'Bugs',
  rules: 'Rules',
  ideas: 'Ideas',
};
export type Category = keyof typeof CATEGORIES;

/** A thread or a post. Unless it is visible, its `untrusted` is null. */
export interface Writing {
  id: number;
  /** Null for the operators. */
  author: string | null;
  authorVerified: boolean;
  operator: boolean;
  createdAt: string;
  state: 'visible' | 'hidden' | 'deleted';
}

export interface Thread extends Writing {
  category: Category;
  posts: number;
  lastPostAt: string;
  locked: boolean;
  /** When it is deleted, unless another author replies. */
  expiresAt: string | null;
  untrusted: { title: string } | null;
}

export interface Post extends Writing {
  /** Its place in the thread, from 1. */
  number: number;
  edits: number;
  editedAt: string | null;
  editableUntil: string | null;
  untrusted: {
    title: string | null;
    body: string;
    engine: string | null;
    game: string | null;
    wasmSha256: string | null;
  } | null;
}

export interface ForumHead {
  /** False while the operators have closed posting. */
  open: boolean;
  limits: { titleCharacters: number; bodyCharacters: number; bodyLines: number };
}
export interface ThreadPage extends ForumHead {
  thread: Thread;
  posts: Post[];
  next: number | null;
}
export interface Posted {
  thread: Thread;
  post: Post;
}

/** What a form gives. It has no empty field. */
export interface Message {
  body: string;
  category?: string;
  title?: string;
  engine?: string;
  game?: string;
  wasmSha256?: string;
}

export const threadPath = (id: number) => `/forum/${id}`;

export const readThreads = (category: string, before?: string) =>
  get<ForumHead & { threads: Thread[]; next: string | null }>('/api/forum/threads', { category, before });

export const readThread = (id: string, after?: number) => get<ThreadPage>(path`/api/forum/threads/${id}`, { after });

const CONSENT = 'not-trolling-advertising-or-solicitation';

/** `lines` are those that are signed before the body's hash. */
async function write(address: string, lines: string[], message: Message, key: AuthorKey, progress: Progress) {
  const pow = await progress.prove();
  progress.report('Sending');
  const signed = [...lines, await sha256(new TextEncoder().encode(message.body)), `consent ${CONSENT}`, pow];
  return post<Posted>(
    address,
    { ...message, consent: CONSENT },
    { [POW_HEADER]: pow, ...(await signature(key, signed)) },
  );
}

const postLines = (place: string, { title = '', engine = '', game = '', wasmSha256 = '' }: Message) => [
  'tinyai-forum-post-1',
  place,
  title,
  engine,
  game,
  wasmSha256,
];

export type Send = (message: Message, key: AuthorKey, progress: Progress) => Promise<Posted>;

export const startThread: Send = (message, ...rest) =>
  write('/api/forum/threads', postLines(`new ${message.category}`, message), message, ...rest);

export const replyTo =
  ({ id }: Thread): Send =>
  (message, ...rest) =>
    write(path`/api/forum/threads/${id}/posts`, postLines(`reply ${id}`, message), message, ...rest);

export const editOf =
  ({ id, edits }: Post): Send =>
  (message, ...rest) =>
    write(
      path`/api/forum/posts/${id}/edit`,
      ['tinyai-forum-edit-1', `${id}`, `${edits + 1}`, message.title ?? ''],
      message,
      ...rest,
    );

export const deletePost = async ({ id }: Post, key: AuthorKey) =>
  remove<{ threadDeleted: boolean }>(
    path`/api/forum/posts/${id}`,
    await signature(key, ['tinyai-forum-delete-1', `${id}`]),
  );

export const reportPost = async ({ id }: Post, reason: string, key: AuthorKey) =>
  post<{ hidden: boolean }>(
    path`/api/forum/posts/${id}/report`,
    { reason },
    await signature(key, ['tinyai-forum-report-1', `${id}`, reason]),
  );
