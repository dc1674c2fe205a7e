// Asks an arena, and turns every way in which that fails into a Failure.
import { Failure, type Problem, type Terms } from '../src/types.ts';
import { printable } from './console.ts';
import type { Arguments } from './options.ts';

const PATIENCE_MS = 30_000;

export const textOf = (value: unknown) => (typeof value === 'string' ? printable(value) : '');

export const badReply = (message: string, hint = 'Check --server.') =>
  new Failure({ code: 'bad_reply', message, hint });

/** Nothing in the answer is to be trusted. With a `body`, it is a POST. */
export async function ask(server: string, path: string, body?: object, headers: Record<string, string> = {}) {
  const reply = await fetch(server + path, {
    redirect: 'manual',
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...(body && {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'Content-Type': 'application/json', ...headers },
    }),
  }).catch((error: Error) => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Failure({
      code: 'unreachable',
      message: `Cannot reach ${server}: ${printable(message || String(code))}`,
      hint: 'Check --server, and that the arena is running.',
    });
  });
  const answer = (await reply.json().catch(() => null)) as {
    error?: Partial<Problem>;
    [field: string]: unknown;
  } | null;
  if (reply.ok && answer) return answer;
  if (!answer?.error?.code)
    throw badReply(
      `${server} answered ${reply.status}, and not as an arena does`,
      'Check --server, and whether it needs https.',
    );
  const [{ code, message, hint }, wait] = [answer.error, Number(reply.headers.get('Retry-After'))];
  throw new Failure({
    code: textOf(code),
    message: textOf(message),
    hint: textOf(hint) + (wait ? ` Retry-After is ${wait}.` : ''),
  });
}

/** That of --movetime, or else of the arena at --server. An engine can be tried while its arena is away. */
export async function movetimeFor(given: Arguments, terms: Terms): Promise<number> {
  if (given.has('movetime') || !given.has('server')) return given.movetime(terms);
  try {
    const { movetime } = await ask(given.server(), '/api/status');
    if (typeof movetime === 'number' && Number.isInteger(movetime) && movetime >= 1 && movetime <= terms.maxMovetime)
      return movetime;
    throw badReply(`${given.server()} gave no move time`);
  } catch (error) {
    process.stderr.write(`${(error as Error).message}. A move has the usual ${terms.movetime} ms.\n`);
    return terms.movetime;
  }
}
