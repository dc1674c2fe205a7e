// A real arena, and a client that times its reads.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { DRYDOCK } from './tools.ts';

export const any = (count: number) => Math.floor(Math.random() * count);

/** SQL for a table `n` whose `i` counts from 0. */
export const numbers = (count: number) => `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT ${count})`;

export async function serve(data: string, ...more: string[]) {
  const child = spawn(DRYDOCK, ['serve', '--data', data, '--port', '0', '--preset', 'private', '--json', ...more]);
  let log = '';
  child.stderr.on('data', (text: Buffer) => (log += text.toString()));
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
  const port = Number(new URL((JSON.parse(line) as { url: string }).url).port);
  const stop = () => (child.kill(), once(child, 'exit'));
  return { port, stop, pid: child.pid, log: () => log };
}

// Far lighter than fetch, which would take most of the processor.
export async function connection(port: number) {
  const socket = connect(port, '127.0.0.1').setNoDelay();
  await once(socket, 'connect');
  let left = 0;
  let done = (): void => undefined;
  socket.on('data', (chunk: Buffer) => {
    if (left === 0) {
      const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4);
      if (!head.startsWith('HTTP/1.1 200')) throw new Error(chunk.toString());
      left = head.length + Number(/Content-Length: (\d+)/.exec(head)?.[1]);
    }
    if ((left -= chunk.length) === 0) done();
  });
  return {
    get: (path: string) => new Promise<void>((finish) => {
      done = finish;
      socket.write(`GET ${path} HTTP/1.1\r\nHost: bench\r\n\r\n`);
    }),
    [Symbol.dispose]: () => void socket.destroy(),
  };
}

/** Each path is under /api/, and ends where a parameter may follow. */
export async function timeUncached(port: number, reads: Record<string, () => string>) {
  for (const [name, path] of Object.entries(reads)) {
    using client = await connection(port);
    const times: number[] = [];
    for (let n = 0; n < 300; n++) {
      const start = performance.now();
      await client.get(`/api/${path()}miss=${n}`);
      times.push(performance.now() - start);
    }
    times.sort((a, b) => a - b);
    console.log(`${name.padEnd(22)} median ${times[150]?.toFixed(1)} ms, p99 ${times[296]?.toFixed(1)} ms`);
  }
}
