// Numbers, times and the contract's terms, as people read them.
import type { GameKind, Side } from '../api/types.ts';

export const GAME_NAMES: Record<GameKind, string> = { chess: 'Chess', shogi: 'Shogi' };

/** In records `black` moves first, in chess too. */
export const SIDE_NAMES: Record<GameKind, Record<Side, string>> = {
  chess: { black: 'White', white: 'Black' },
  shogi: { black: 'Sente', white: 'Gote' },
};

export const opponentOf = (side: Side): Side => (side === 'black' ? 'white' : 'black');

export const number = (value: number, decimals = 0) =>
  value.toLocaleString('en-US', { maximumFractionDigits: decimals });

export const count = (value: number, one: string, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

export const percent = (share: number) => `${number(100 * share)}%`;

export const INSTRUCTIONS_PER_CYC = 1_000_000;

export function cyc(instructions: number): string {
  const value = instructions / INSTRUCTIONS_PER_CYC;
  return `${number(value, value < 1 ? 2 : value < 10 ? 1 : 0)} CYC`;
}

export function bytes(size: number): string {
  if (size < 1024) return count(size, 'byte');
  return size < 2 ** 20 ? `${number(size / 1024, 1)} KiB` : `${number(size / 2 ** 20, 1)} MiB`;
}

export function duration(seconds: number): string {
  if (seconds < 60) return count(Math.floor(seconds), 'second');
  if (seconds < 3600) return count(Math.floor(seconds / 60), 'minute');
  return seconds < 48 * 3600 ? count(Math.floor(seconds / 3600), 'hour') : count(Math.floor(seconds / 86_400), 'day');
}

export const DAY_MS = 86_400_000;

/** The arena's days are UTC's. */
export const day = (time: string | number) =>
  new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export const moment = (time: string) =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  if (seconds < 60) return 'just now';
  return seconds < 30 * 86_400 ? `${duration(seconds)} ago` : day(time);
}
