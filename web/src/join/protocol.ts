// Which game a module is for. An engine in the wrong one falls at the gate, and its name is spent.
import { canPlayHere, web } from '../../../browser/src/web.ts';
import type { GameKind } from '../api/types.ts';
import type { PickedEngine } from '../ui/engine-picker.ts';
import { runnable } from '../try/runnable.ts';

/** Undefined when it answers both handshakes or neither, or cannot be run here. */
export async function onlyGameOf(picked: PickedEngine): Promise<GameKind | undefined> {
  if (!canPlayHere()) return undefined;
  try {
    const { Dock } = await import('../../../browser/src/dock.ts');
    const [dock, engine] = [await Dock.open(web), runnable(picked)];
    await dock.check(engine);
    const [chess, shogi] = await Promise.all([dock.answers(engine, 'chess'), dock.answers(engine, 'shogi')]);
    if (chess === shogi) return undefined;
    return chess ? 'chess' : 'shogi';
  } catch {
    // The arena's own check says what is wrong.
    return undefined;
  }
}
