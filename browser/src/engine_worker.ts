// Runs one engine until its worker is ended. The core meters it, and is its WASI and its clock.
import { Core, viewOf } from './core.ts';
import { Mailbox } from './mailbox.ts';
import type { EngineTask } from './tasks.ts';

/** As browser/core/meter/meter.h describes them. */
interface Metered {
  memory: WebAssembly.Memory;
  fault: { value: number };
  start(fuel: bigint): bigint;
}

/** The contract allows the engine this memory, so going without it would change the game. */
const outOfMemory = () => new Error('This device could not give the engine its memory');

function whyNotLoaded(error: Error): Error {
  if (!(error instanceof WebAssembly.CompileError)) return error instanceof RangeError ? outOfMemory() : error;
  return new Error(
    `This device will not compile it, so split its largest function (${error.message.replace(/^\S*: /, '')})`,
  );
}

export async function runEngine(task: EngineTask): Promise<void> {
  const mailbox = new Mailbox(task.mailbox);
  const memory = viewOf(() => engine.memory);
  const core = await Core.start(task.core, (core) => ({
    memory_size: () => memory().length,
    read_memory: (from: number, to: number, size: number) => core.bytes().set(memory().subarray(from, from + size), to),
    write_memory: (to: number, from: number, size: number) =>
      memory().set(core.bytes().subarray(from, from + size), to),
    next_turn: () => core.put(mailbox.answer(core.take())),
    add_pages(pages: number) {
      try {
        engine.memory.grow(pages);
      } catch {
        throw outOfMemory();
      }
    },
  }));

  core.put(task.setup);
  core.putEngine(task.engine);
  if (!core.exports.meter_engine()) throw new Error(core.takeText());
  const { instance } = await WebAssembly.instantiate(core.take()!, {
    core: core.exports as unknown as WebAssembly.ModuleImports,
  }).catch((error: Error) => Promise.reject(whyNotLoaded(error)));
  const engine = instance.exports as unknown as Metered;

  let fuel = core.exports.start_engine();
  try {
    fuel = engine.start(fuel);
  } catch (error) {
    // Only a trap is the engine's doing. A stack that overflows within the limit on depth is the device's.
    if (error instanceof WebAssembly.RuntimeError) core.exports.stop_engine(engine.fault.value);
    throw error;
  }
  core.exports.finish_engine(fuel);
}
