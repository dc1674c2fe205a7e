// /games: those in progress, and the finished ones, newest first.
import { get } from '../api/client.ts';
import { LIVE_EVERY_MS, liveGames } from '../api/games.ts';
import { poll } from '../api/poll.ts';
import type { GameList, LiveGame } from '../api/types.ts';
import { choice, parameter } from '../ui/address.ts';
import { fill, find, h } from '../ui/dom.ts';
import { GAME_NAMES } from '../ui/format.ts';
import { badge, engineLink, tabs } from '../ui/parts.ts';
import { empty, load, type Page, paged } from '../ui/states.ts';
import { sharedGames } from './shared.ts';
import { gameList, gameRow, type Listed, Monitor } from './summary.ts';

const PAGE_SIZE = 30;
const MOST_MONITORS = 3;
const MOST_SHARED = 100;

const engine = parameter('engine');
const GAMES = { '': 'Both', ...GAME_NAMES };
const OUTCOMES = { '': 'All', win: 'Wins', draw: 'Draws', loss: 'Losses' };
const KINDS: Record<string, string> = { '': 'Official', gate: 'Gate', ...(!engine && { human: 'Against people' }) };
const [game, kind, outcome] = [
  choice('game', GAMES) || undefined,
  choice('kind', KINDS),
  engine && choice('outcome', OUTCOMES),
];

async function finishedGames(before?: string): Promise<Page<Listed>> {
  const { games, next } = await get<GameList>('/api/games', { game, kind, engine, outcome, before, limit: PAGE_SIZE });
  return { items: games, next: next ? () => finishedGames(next) : undefined };
}

function nothing(): HTMLElement {
  if (engine) return empty('No such games', `${engine} has no game that fits these filters. Choose others above.`);
  return kind === 'human'
    ? empty(
        'Nobody has shared a game yet',
        'Finish a game against an engine, and you can share it here.',
        h('a', { class: 'button', href: '/play' }, 'Play an engine'),
      )
    : empty(
        'No games yet',
        'Games begin as soon as an engine registers.',
        h('a', { class: 'button', href: '/join' }, 'Enter an engine'),
      );
}

function watchLiveGames(section: HTMLElement): void {
  const monitors = Array.from({ length: MOST_MONITORS }, () => new Monitor());
  const [mark, news] = [badge('Live', 'live'), h('p', { class: 'muted small' })];
  fill(
    section,
    h('h2', {}, 'In progress ', mark),
    monitors.map(({ element }) => element),
    news,
  );
  const show = (games: LiveGame[], otherwise: string) => {
    games.slice(0, MOST_MONITORS).forEach((one, index) => monitors[index]!.show(one));
    monitors.forEach(({ element }, index) => (element.hidden = index >= games.length));
    mark.hidden = games.length === 0;
    fill(news, games.length > MOST_MONITORS ? `And ${games.length - MOST_MONITORS} more.` : otherwise).hidden =
      games.length > 0 && games.length <= MOST_MONITORS;
  };
  const look = async () =>
    show(
      (await liveGames(game)).filter(({ black, white }) => !engine || [black, white].includes(engine)),
      'Nothing is being played. The next game appears here by itself.',
    );
  const fail = () => show([], 'The arena did not answer. This page keeps trying.');
  show([], 'Looking for games…');
  look().catch(fail);
  void poll(LIVE_EVERY_MS, look, fail);
}

if (engine) fill(find('#list-title'), 'Games of ', engineLink(engine));
fill(
  find('#filters'),
  engine ? tabs('Outcome', 'outcome', outcome, OUTCOMES) : tabs('Game', 'game', game ?? '', GAMES),
  tabs('Kind of game', 'kind', kind, KINDS),
);
watchLiveGames(find('#live'));
void load(find('#games'), 'the games', async () => {
  const page = kind === 'human' ? { items: await sharedGames(MOST_SHARED, game) } : await finishedGames();
  return page.items.length > 0 ? paged(gameList(), page, gameRow, 'Older games') : nothing();
});
