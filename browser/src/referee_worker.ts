// Runs the core's referee, which sleeps while an engine's worker takes its turn.
import { Core } from './core.ts';
import { Mailbox } from './mailbox.ts';
import { deviceProblem, type Notify, type RefereeTask } from './tasks.ts';

export async function runReferee(task: RefereeTask, notify: Notify): Promise<void> {
  const order = new TextEncoder().encode(JSON.stringify(task.order));
  const mailboxes: Mailbox[] = [];
  const core = await Core.start(task.core, (core) => ({
    start_worker(engine: number) {
      const mailbox = Mailbox.create(order.length);
      const worker = mailboxes.push(mailbox) - 1;
      notify({ kind: 'start', worker, engine, setup: core.take()!, mailbox: mailbox.buffer });
      return worker;
    },
    ask_worker(worker: number) {
      const answer = mailboxes[worker]!.ask(core.take()!);
      if (typeof answer !== 'string') core.put(answer);
      else core.put(...Object.values(deviceProblem(answer)));
      return typeof answer !== 'string';
    },
    end_worker: (worker: number) => notify({ kind: 'end', worker }),
    announce: () => notify({ kind: 'progress', progress: core.takeJson() }),
  }));
  core.put(order, String(task.engines.length));
  for (const engine of task.engines) core.putEngine(engine);
  core.exports[task.job]();
  notify({ kind: 'done', answer: core.takeJson() });
}
