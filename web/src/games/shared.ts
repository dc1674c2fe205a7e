// The games that people have shared, as rows of a list.
import { get } from '../api/client.ts';
import type { GameKind, Result, Side } from '../api/types.ts';
import { type Listed, PERSON } from './summary.ts';

interface SharedGame extends Pick<Listed, 'id' | 'game' | 'plies' | 'endedAt'> {
  engine: string;
  person: Side;
  result: Result;
}

export async function sharedGames(limit: number, game?: GameKind): Promise<Listed[]> {
  const { games } = await get<{ games: SharedGame[] }>('/api/human/shared', { game, limit, sides: 'true' });
  return games.map(({ result, engine, person, ...rest }) => ({
    ...rest,
    ...result,
    black: engine,
    white: engine,
    [person]: PERSON,
  }));
}
