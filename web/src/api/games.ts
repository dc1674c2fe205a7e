// Reads a game with its frames, whether it is in progress or over.
import { get, path } from './client.ts';
import type { Frame, GameKind, GameRecord, LiveGame } from './types.ts';

export const LIVE_EVERY_MS = 1000;

export type RecordedGame = GameRecord & { frames: Frame[] };

export const liveGames = async (game?: GameKind) =>
  (await get<{ games: LiveGame[] }>('/api/games/live', { game })).games;

export async function recordedGame(id: string): Promise<RecordedGame> {
  const [record, { frames }] = await Promise.all([
    get<GameRecord>(path`/api/games/${id}/record`),
    get<{ frames: Frame[] }>(path`/api/games/${id}/frames`),
  ]);
  return { ...record, frames };
}

export const isOver = (game: LiveGame | RecordedGame): game is RecordedGame => 'endedAt' in game;
