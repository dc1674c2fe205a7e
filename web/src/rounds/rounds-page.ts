// /rounds: starting a round, those under way and past, the standings, and how games are set up.
import { get } from '../api/client.ts';
import { tallyText } from '../profiles/marks.ts';
import { type Child, classes, fill, find, h } from '../ui/dom.ts';
import { count, number, percent } from '../ui/format.ts';
import { facts, table, timeAgo } from '../ui/parts.ts';
import { empty, keepLoaded, load, type Page, paged } from '../ui/states.ts';
import '../games/games.css';
import { isUnderWay, type Pair, roundPath, type Rounds, type RoundSummary, type Seat, type Setup } from './api.ts';
import { gapBar } from './bars.ts';
import './rounds.css';
import { roundStarter } from './starter.ts';
import { gapText, intervalText, lineText, playerName, points, stateMark } from './words.ts';

const ROUNDS_EVERY_MS = 5000;
const STANDINGS_EVERY_MS = 15_000;
const PAGE_SIZE = 10;
const SOURCES = { lichess: 'The Lichess list', 'pgn-extract': 'The list of pgn-extract' };

const readRounds = (before?: string) => get<Rounds>('/api/rounds', { before, limit: PAGE_SIZE });

function roundRow(round: RoundSummary): HTMLElement {
  const { id, state, players, tally, size, ahead, gamesStopped, createdAt, endedAt } = round;
  const leader = state === 'finished' && tally.wins !== tally.losses ? Number(tally.wins < tally.losses) : null;
  const name = (seat: Seat, side: string) =>
    h('span', { class: classes('side', side, leader === seat && 'winner') }, players[seat].name);
  const progress =
    state === 'waiting'
      ? lineText(ahead ?? 0)
      : state === 'playing'
        ? `${tally.games + gamesStopped} of ${size} over`
        : `${count(size, 'game')}${gamesStopped > 0 && state === 'finished' ? `, ${gamesStopped} stopped` : ''}`;
  return h(
    'li',
    {},
    h(
      'a',
      { href: roundPath(id) },
      name(0, 'black'),
      ' ',
      h(
        'span',
        { class: 'score' },
        state === 'waiting' || state === 'stopped' ? 'v' : `${points(tally, 0)}–${points(tally, 1)}`,
      ),
      ' ',
      name(1, 'white'),
      ' ',
      h(
        'span',
        { class: 'details' },
        stateMark(round),
        ' ',
        h('span', {}, progress),
        ' ',
        timeAgo(endedAt ?? createdAt),
      ),
    ),
  );
}

const endedPage = ({ rounds, next }: Rounds): Page<RoundSummary> => ({
  items: rounds.filter((round) => !isUnderWay(round)),
  next: next ? () => readRounds(next).then(endedPage) : undefined,
});

const listOf = (rounds: RoundSummary[] = []) => h('ul', { class: 'game-list round-list bleed' }, rounds.map(roundRow));
const ended = h('div');

function roundLists(latest: Rounds): Child {
  if (latest.rounds.length === 0) return empty('No rounds yet', 'A round appears here as soon as it is started.');
  const [underWay, page] = [latest.rounds.filter(isUnderWay), endedPage(latest)];
  // Drawing it again would drop the older pages that a reader has opened.
  if (page.items[0]?.id !== ended.dataset.newest) {
    ended.dataset.newest = page.items[0]?.id;
    fill(ended, paged(listOf(), page, roundRow, 'Older rounds'));
  }
  return [underWay.length > 0 && listOf(underWay), ended];
}

function standings({ pairs }: { pairs: Pair[] }): Child {
  if (pairs.length === 0) return empty('No games are counted yet', 'A round’s games count when it finishes.');
  const tallyColumn = (title: string, part: 'asWhite' | 'asBlack') => ({
    title,
    style: 'number wide-only',
    cell: (pair: Pair) => tallyText(pair[part]),
  });
  return [
    table<Pair>(
      'Standings',
      [
        {
          title: 'Players',
          isHeader: true,
          cell: ({ players: [one, other], asWhite, asBlack }) => [
            h('div', {}, playerName(one)),
            h('div', { class: 'small' }, h('span', { class: 'muted' }, 'v '), playerName(other)),
            h(
              'div',
              { class: 'by-colour narrow-only' },
              h('span', {}, `White ${tallyText(asWhite)}`),
              ' ',
              h('span', {}, `Black ${tallyText(asBlack)}`),
            ),
          ],
        },
        tallyColumn('As White', 'asWhite'),
        tallyColumn('As Black', 'asBlack'),
        {
          title: 'Score',
          style: 'number',
          cell: ({ score, games }) => [
            h('b', {}, percent(score ?? 0)),
            h('div', { class: 'by-colour' }, count(games, 'game')),
          ],
        },
        {
          title: 'Elo gap',
          style: 'number gap-column',
          cell: (pair) => [
            h('b', {}, gapText(pair)),
            ' ',
            h('span', { class: 'by-colour' }, intervalText(pair)),
            gapBar(pair),
          ],
        },
      ],
      pairs,
    ),
    h(
      'p',
      { class: 'muted small' },
      'Wins, draws, losses and the gap are the first player’s. The bar is the 95% interval of the gap: while it crosses the middle, neither is clearly stronger.',
    ),
  ];
}

function setup({ request, openings, maxPlies, retries, engineMoveTimeMs, keepDays }: Setup): Child {
  const digest = (sha256: string, file: string) =>
    h(
      'p',
      { class: 'small muted' },
      'SHA-256 of ',
      h('a', { href: `/api/rounds/${file}` }, file),
      h('span', { class: 'hash digest' }, sha256),
    );
  return [
    h('h3', {}, 'The request'),
    h(
      'p',
      { class: 'small' },
      'A model gets the board, the moves so far and every legal move in words, and is asked: ',
      h('q', {}, request.question),
    ),
    facts([['Version', request.version]]),
    digest(request.sha256, 'requests.json'),
    openings && [
      h('h3', {}, 'The openings'),
      facts([
        [SOURCES[openings.source], count(openings.count, 'line')],
        ['Shuffled with the seed', openings.seed],
        ['Handed out so far', number(openings.counter)],
      ]),
      digest(openings.sha256, 'openings.json'),
    ],
    h('h3', {}, 'The games'),
    facts([
      ['Drawn after', count(maxPlies, 'ply', 'plies')],
      ['An engine’s move', `${number(engineMoveTimeMs)} ms`],
      ['Retries of a failed call', retries],
      ['Kept here for', count(keepDays, 'day')],
    ]),
    h(
      'p',
      { class: 'small muted' },
      'A forced move is played without asking. A game whose model keeps failing is stopped, and not counted.',
    ),
  ];
}

void load(find('#starter'), 'the players', roundStarter);
void keepLoaded(find('#rounds'), 'the rounds', ROUNDS_EVERY_MS, () => readRounds(), roundLists);
void keepLoaded(
  find('#standings'),
  'the standings',
  STANDINGS_EVERY_MS,
  () => get<{ pairs: Pair[] }>('/api/rounds/standings'),
  standings,
);
void load(find('#setup'), 'the setup', () => get<Setup>('/api/rounds/setup').then(setup));
// The browser may bring this page back as it was before its round began.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
