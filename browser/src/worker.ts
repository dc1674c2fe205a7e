// All that a worker does, in a browser or in Node.js.
import { runEngine } from './engine_worker.ts';
import { runReferee } from './referee_worker.ts';
import type { Notify, Task } from './tasks.ts';

export function work(task: Task, notify: Notify): void {
  (task.job === 'engine' ? runEngine(task) : runReferee(task, notify)).catch((error: unknown) =>
    notify({ kind: 'failed', why: error instanceof Error ? error.message : String(error) }),
  );
}
