// /g/<id>: one game, which may still be going on. `#N` opens it after N plies.
import { path } from '../api/client.ts';
import { isOver, liveGames, type RecordedGame, recordedGame } from '../api/games.ts';
import type { LiveGame, Side } from '../api/types.ts';
import { Seat } from '../play/seat.ts';
import { subject } from '../ui/address.ts';
import { type Child, fill, find, h, setTitle } from '../ui/dom.ts';
import { bytes, cyc, GAME_NAMES, moment, number } from '../ui/format.ts';
import { badge, button, downloadLink, facts, panel, table } from '../ui/parts.ts';
import { empty, load, refusal } from '../ui/states.ts';
import { moverOf, type ViewedGame } from '../viewer/game.ts';
import { addressedViewer, follow, keyHints } from '../viewer/page.ts';
import { toViewed } from './summary.ts';

const KINDS: Record<string, string> = { official: 'Official game', gate: 'Gate game', human: 'Against a person' };
const FORMATS = { chess: ['pgn'], shogi: ['kif', 'csa'] };

const id = subject();
const readGame = async () => (await liveGames()).find((game) => game.id === id) ?? recordedGame(id);

function downloads({ game }: RecordedGame): Child {
  const link = (format: string, href: string) => downloadLink(href, id, format);
  return [
    FORMATS[game].map((format) => link(format, path`/api/games/${id}/download?format=${format}`)),
    link('json', path`/api/games/${id}/record`),
  ];
}

function stopSharing(news: HTMLElement): Child {
  const unshare = (seat: Seat) =>
    seat.unshare().then(
      () =>
        fill(
          find('main'),
          empty('This game is private again', 'It is no longer listed, and its address shows nothing.'),
        ),
      (error: unknown) => fill(news, refusal('It is still shared', error)),
    );
  const seat = Seat.ofShared(id);
  return seat && button('Stop sharing', () => void unshare(seat), 'small');
}

function usageTable(viewed: ViewedGame): HTMLElement {
  const rows = (['black', 'white'] as Side[])
    .map((side) => ({
      side,
      moves: viewed.moves.filter(({ charged }, index) => charged && moverOf(viewed, index + 1) === side),
    }))
    .filter(({ moves }) => moves.length > 0);
  type Row = (typeof rows)[number];
  const mean = ({ moves }: Row, part: 'charged' | 'docking') =>
    cyc(moves.reduce((sum, move) => sum + (move[part] ?? 0), 0) / moves.length);
  if (rows.length === 0) return h('p', { class: 'muted' }, 'No engine finished a move.');
  return table<Row>(
    'Cost of a move',
    [
      { title: 'Engine', isHeader: true, style: 'name', cell: ({ side }) => viewed.players[side].name },
      { title: 'Time', style: 'number', cell: (row) => mean(row, 'charged') },
      { title: 'Fee', style: 'number', cell: (row) => mean(row, 'docking') },
      {
        title: 'Size',
        style: 'number',
        cell: ({ moves }) => bytes(Math.max(...moves.map(({ memoryBytes }) => memoryBytes ?? 0))),
      },
    ],
    rows,
  );
}

function particulars(record: RecordedGame): HTMLElement {
  return h(
    'div',
    { class: 'columns even' },
    panel(
      'An average move',
      usageTable(toViewed(record)),
      h('p', { class: 'muted small' }, 'A CYC is a million instructions. The docking fee is part of the time.'),
    ),
    panel(
      'Record',
      facts([
        ['Ended', moment(record.endedAt)],
        ['Counts toward ratings', record.rated ? 'Yes' : 'No'],
        ['Limit on a move', `${number(record.movetime)} ms`],
        ['Seed', record.seed],
      ]),
    ),
  );
}

function gamePage(first: LiveGame | RecordedGame): Child {
  const viewed = toViewed(first);
  const { black, white } = viewed.players;
  const viewer = addressedViewer(viewed, { near: first.person });

  const [actions, trouble, foot] = [
    h('div', { class: 'cluster' }, badge('Live', 'live')),
    h('div', { role: 'status' }),
    h('div'),
  ];
  const finish = (record: RecordedGame) => {
    fill(actions, stopSharing(trouble), downloads(record));
    fill(foot, particulars(record));
  };
  if (isOver(first)) finish(first);
  else {
    follow('this game', trouble, async () => {
      const game = await readGame();
      if (isOver(game)) finish(game);
      viewer.update(toViewed(game));
      return isOver(game);
    });
  }

  setTitle(`${black.name} v ${white.name}`);
  return [
    h(
      'div',
      { class: 'game-head spread' },
      h(
        'div',
        { class: 'page-head' },
        h('p', { class: 'eyebrow' }, `${GAME_NAMES[first.game]} · ${KINDS[first.kind] ?? first.kind}`),
        h('h1', {}, black.name, h('span', {}, ' v '), white.name),
      ),
      actions,
    ),
    trouble,
    viewer.element,
    keyHints(),
    foot,
  ];
}

void load(
  find('main'),
  'the game',
  () => readGame().then(gamePage),
  () =>
    empty(
      'No such game',
      `The arena has no game “${id}”. A game against a person is here only if they shared it.`,
      h('a', { class: 'button', href: '/games' }, 'Recent games'),
    ),
);
