// Follows a game in progress to its end, and shows the latest one while none is being played.
import { get } from '../api/client.ts';
import { isOver, LIVE_EVERY_MS, liveGames, type RecordedGame, recordedGame } from '../api/games.ts';
import { poll } from '../api/poll.ts';
import type { GameKind, GameList, LiveGame } from '../api/types.ts';
import { Monitor } from '../games/summary.ts';
import { fill, h } from '../ui/dom.ts';
import { badge } from '../ui/parts.ts';
import { empty, failed, loading } from '../ui/states.ts';

/** How long a result stays up when another game is waiting. It also spares the limit on reads. */
const RESULT_MS = 5000;

export async function runSpotlight(panel: HTMLElement, game: GameKind): Promise<void> {
  const [title, body, monitor] = [
    h('h2', {}, 'Now playing'),
    h('div', {}, loading('Looking for a game')),
    new Monitor(),
  ];
  fill(panel, title, body);
  let shown: LiveGame | RecordedGame | null | undefined;
  let holdUntil = 0;

  async function next() {
    const live = await liveGames(game);
    if (shown && !isOver(shown)) {
      const { id } = shown;
      const same = live.find((one) => one.id === id);
      if (same) return same;
      holdUntil = Date.now() + RESULT_MS;
      // A game that the arena failed to run has no record.
      return recordedGame(id).catch(() => live[0] ?? null);
    }
    if (live[0] || shown !== undefined) return live[0] ?? shown ?? null;
    const [latest] = (await get<GameList>('/api/games', { game, limit: 1 })).games;
    return latest ? recordedGame(latest.id) : null;
  }

  async function look(): Promise<void> {
    if (Date.now() < holdUntil) return;
    const found = await next();
    if (found === shown) return;
    shown = found;
    fill(title, found && isOver(found) ? 'Latest game' : ['Now playing ', found && badge('Live', 'live')]);
    if (!found) return void fill(body, empty('The docks are quiet', 'The next game appears here by itself.'));
    monitor.show(found);
    if (!monitor.element.isConnected) fill(body, monitor.element);
  }

  const fail = (error: unknown) => {
    shown = undefined;
    fill(title, 'Now playing');
    if (!body.querySelector('.failed')) fill(body, failed('Could not follow the games', error));
  };
  await look().catch(fail);
  await poll(LIVE_EVERY_MS, look, fail);
}
