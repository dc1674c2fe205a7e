// Calls the arena's API. Every failure is an ApiError, whatever went wrong on the way.
import type { Failure } from './types.ts';

const PATIENCE_MS = 30_000;

export class ApiError extends Error {
  readonly code: string;
  readonly hint: string;
  /** Of HTTP, or 0 when there was no reply. */
  readonly status: number;
  /** In seconds. */
  readonly retryAfter: number | undefined;

  constructor({ code, message, hint }: Failure, status = 0, retryAfter?: number) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

const UNREACHABLE = {
  code: 'unreachable',
  message: 'The arena did not answer',
  hint: 'Check your connection, and try again.',
};

async function call<Reply>(path: string, request: RequestInit): Promise<Reply> {
  const response = await fetch(path, request).catch((error: unknown) => {
    throw error instanceof DOMException && error.name === 'AbortError' ? error : new ApiError(UNREACHABLE);
  });
  const body = (await response.json().catch(() => null)) as { error?: Failure } | null;
  if (response.ok && body) return body as Reply;
  // A proxy in front of the arena fails in its own words.
  const failure = body?.error?.code
    ? body.error
    : {
        code: 'bad_reply',
        message: `The reply (HTTP ${response.status}) was not the arena's`,
        hint: 'It may be restarting. Try again in a moment.',
      };
  throw new ApiError(failure, response.status, Number(response.headers.get('Retry-After')) || undefined);
}

export type Query = Record<string, string | number | null | undefined>;

/** A path with those parameters that have a value. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value || value === 0 ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A template tag that keeps each value within one segment of the path. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));

/** The browser's cache is passed over, since people expect a page to show the present. */
export const get = <Reply>(address: string, query: Query = {}, headers: Record<string, string> = {}) =>
  call<Reply>(withQuery(address, query), { headers, cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MS) });

export const bearer = (token: string) => ({ Authorization: `Bearer ${token.trim()}` });

export const remove = <Reply>(address: string, headers: Record<string, string>) =>
  call<Reply>(address, { method: 'DELETE', headers });

/** Sends a form as multipart, a file as it is, and any other body as JSON. */
export function post<Reply>(
  address: string,
  body: object = {},
  headers: Record<string, string> = {},
  signal?: AbortSignal,
) {
  return call<Reply>(
    address,
    body instanceof FormData || body instanceof Blob
      ? { method: 'POST', signal, body, headers }
      : {
          method: 'POST',
          signal,
          body: JSON.stringify(body),
          headers: { 'Content-Type': 'application/json', ...headers },
        },
  );
}
