import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const DRYDOCK = resolve(import.meta.dirname, '../build/bin/drydock');

/** A private arena on a free port. */
export async function serve(data: string, ...more: string[]) {
  const child = spawn(DRYDOCK, ['serve', '--data', data, '--port', '0', '--preset', 'private', '--json', ...more]);
  let log = '';
  child.stderr.on('data', (text: Buffer) => (log += text.toString()));
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
  const port = Number(new URL((JSON.parse(line) as { url: string }).url).port);
  const stop = () => (child.kill(), once(child, 'exit'));
  return { port, stop, pid: child.pid, log: () => log };
}
