// One game of a round, with the probabilities behind each of a model's moves.
import { path } from '../api/client.ts';
import { type Child, fill, h, setTitle } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { badge, copyButton, downloadLink, facts, icon, notice, panel } from '../ui/parts.ts';
import { addressedViewer, follow, keyHints } from '../viewer/page.ts';
import '../games/games.css';
import { boardPath, readGame, type Round, type RoundGame, roundPath, type Seat } from './api.ts';
import { candidateList } from './bars.ts';
import { openingText, STOP_CAUSES, toViewed } from './words.ts';

const viewOf = (game: RoundGame) => toViewed(game, game.players, game.frames, game.moves, true);

function explanation(game: RoundGame, ply: number): Child {
  const { moves, white, players, opening } = game;
  const move = moves[ply - 1];
  // Every game starts from the first position, so White makes the odd plies.
  const seat = (ply % 2 === 1 ? white : 1 - white) as Seat;
  const words = {
    opening:
      ply > opening.plies - opening.addedPlies
        ? 'A seeded move, added to the opening so that no game repeats.'
        : 'A move of the opening.',
    forced: 'The only legal move, so nobody was asked.',
    engine: `${players[seat].name} searched for it.`,
    model: `${players[seat].name} chose it, with these probabilities.`,
  };
  return h(
    'div',
    { class: 'decision' },
    h('p', { class: 'muted small' }, move && words[move.by]),
    move && move.candidates.length > 0 && candidateList(move.candidates, seat),
  );
}

function trial({ result, failedCalls }: RoundGame): Child {
  if (result?.stopCause)
    return notice('warning', 'This game was stopped', `${STOP_CAUSES[result.stopCause]}, so it is not counted.`);
  return (
    !result &&
    failedCalls > 0 &&
    notice('info', 'Asking the model again', `For this move, ${count(failedCalls, 'call has', 'calls have')} failed.`)
  );
}

function record(game: RoundGame): HTMLElement {
  const { pgn, request, counted, result, opening } = game;
  return h(
    'div',
    { class: 'columns' },
    h(
      'section',
      { class: 'panel' },
      h('div', { class: 'spread' }, h('h2', {}, 'PGN'), pgn && h('div', { class: 'cluster' }, copyButton(pgn))),
      pgn
        ? h('pre', { class: 'pgn', tabindex: 0 }, pgn)
        : h('p', { class: 'muted' }, 'It appears when the game is over.'),
    ),
    panel(
      'Record',
      facts([
        ['Opening', openingText(game)],
        ['Its length', count(opening.plies, 'ply', 'plies')],
        ['Request', request],
        ['In the standings', counted ? 'Yes' : result?.stopCause ? 'No' : 'If its round finishes'],
      ]),
    ),
  );
}

function neighbours({ id, size }: Round, number: number): HTMLElement {
  const step = (to: number, way: 'previous' | 'next', label: string) =>
    to >= 1 &&
    to <= size &&
    h('a', { class: 'button small', href: boardPath(id, to), 'aria-label': label, title: label }, icon(way));
  return h(
    'nav',
    { class: 'cluster', 'aria-label': 'The round’s games' },
    step(number - 1, 'previous', 'Previous game'),
    h('a', { class: 'button small', href: `${roundPath(id)}#game-${number}` }, 'All boards'),
    step(number + 1, 'next', 'Next game'),
  );
}

export function gameView(round: Round, first: RoundGame): Child {
  let game = first;
  const { number } = game;
  const viewed = viewOf(game);
  const { black, white } = viewed.players;
  const viewer = addressedViewer(viewed, { explain: (ply) => explanation(game, ply) });
  viewer.element.classList.add(`white-${game.white}`);
  const [actions, trouble, news, foot] = [
    h('div', { class: 'cluster' }),
    h('div', { role: 'status' }),
    h('div'),
    h('div'),
  ];

  function showState(): void {
    const file = path`/api/rounds/${round.id}/games/${number}/download`;
    fill(actions, game.result ? downloadLink(file, `${round.id}-${number}`, 'pgn') : badge('Live', 'live'));
    fill(foot, record(game));
  }

  showState();
  fill(news, trial(game));
  if (!game.result) {
    follow('this game', trouble, async () => {
      game = await readGame(round.id, String(number));
      viewer.update(viewOf(game));
      fill(news, trial(game));
      if (game.result) showState();
      return game.result !== null;
    });
  }
  setTitle(`${black.name} v ${white.name}, game ${number}`);
  return [
    h(
      'div',
      { class: 'game-head spread' },
      h(
        'div',
        { class: 'page-head' },
        h('p', { class: 'eyebrow' }, `Game ${number} of ${round.size} · ${game.opening.name.split(/[:,]/)[0]}`),
        h('h1', {}, black.name, h('span', {}, ' v '), white.name),
      ),
      h('div', { class: 'cluster' }, actions, neighbours(round, number)),
    ),
    trouble,
    viewer.element,
    news,
    keyHints(),
    foot,
  ];
}
