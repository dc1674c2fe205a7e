// The front page: one game's leaderboard, with what is being played. `?full=1` lists every engine.
import { get, withQuery } from '../api/client.ts';
import type { Engine, GameList, Leaderboard, Status } from '../api/types.ts';
import { poll } from '../api/poll.ts';
import { gameList } from '../games/summary.ts';
import { chosenGame, parameter } from '../ui/address.ts';
import { arenaNotices } from '../ui/arena-notices.ts';
import { fill, find, h, setAttributes } from '../ui/dom.ts';
import { ago, GAME_NAMES } from '../ui/format.ts';
import { engineLink, facts, tabs } from '../ui/parts.ts';
import { empty, keepLoaded } from '../ui/states.ts';
import './leaderboard.css';
import { runSpotlight } from './spotlight.ts';
import { memorial, standings } from './standings.ts';
import { station } from './station.ts';

/** As long as the arena lets its status be cached. */
const EVERY_MS = 15_000;
const RECENT_GAMES = 6;
const NEWEST_ENGINES = 20;

const game = chosenGame();

async function showNotices(): Promise<void> {
  fill(find('#notices'), arenaNotices(await get<Status>('/api/status')));
}

async function showApproach(): Promise<void> {
  const { engines } = await get<{ engines: (Engine & { gate: string })[] }>('/api/engines', {
    game,
    limit: NEWEST_ENGINES,
  });
  const waiting = engines.filter(({ gate }) => gate === 'pending');
  fill(
    find('#approach'),
    h('h2', {}, 'At the gate'),
    facts(waiting.map(({ name, registeredAt }) => [engineLink(name), ago(registeredAt)])),
  ).hidden = waiting.length === 0;
}

fill(find('#game-tabs'), tabs('Game', 'game', game, GAME_NAMES));
fill(find('#station'), station([]));
setAttributes(find('#all-games'), { href: withQuery('/games', { game }) });

const boardPath = parameter('full') ? '/api/leaderboard/full' : '/api/leaderboard';
void keepLoaded(
  find('#standings'),
  'the leaderboard',
  EVERY_MS,
  () => get<Leaderboard>(boardPath, { game }),
  (board) => {
    fill(find('#station'), station(board.overall));
    fill(find('#memorial'), memorial(board));
    return standings(board);
  },
);
void keepLoaded(
  find('#recent'),
  'the recent games',
  EVERY_MS,
  () => get<GameList>('/api/games', { game, limit: RECENT_GAMES }),
  ({ games }) =>
    games.length > 0 ? gameList(games) : empty('No official games yet', 'They begin when an engine passes the gate.'),
);
void runSpotlight(find('#spotlight'), game);

for (const show of [showNotices, showApproach]) {
  // The leaderboard says so if the arena cannot be reached.
  show().catch(() => {});
  void poll(EVERY_MS, show);
}
