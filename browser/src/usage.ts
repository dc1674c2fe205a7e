import type { GameRecord, Side, Usage } from './types.ts';

/** A side's average move, with its peak size; null if it played none. */
export function costPerMove({ moves, usage }: GameRecord, side: Side): Usage | null {
  const played = Math.floor((moves.length + (side === 'black' ? 1 : 0)) / 2);
  const { instructions, charged, docking, memoryBytes } = usage[side];
  return played === 0
    ? null
    : { instructions: instructions / played, charged: charged / played, docking: docking / played, memoryBytes };
}
