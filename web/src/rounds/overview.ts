// A whole round: its running score, and its boards side by side.
import { path } from '../api/client.ts';
import { tallyText } from '../profiles/marks.ts';
import { type Child, fill, h, setTitle } from '../ui/dom.ts';
import { count, percent } from '../ui/format.ts';
import { downloadLink, facts, notice, timeAgo } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';
import { follow } from '../viewer/page.ts';
import { isUnderWay, readRound, type Round, type Seat } from './api.ts';
import { scoreBar } from './bars.ts';
import { Tile } from './tile.ts';
import { gapText, intervalText, lineText, playerName, points, stateMark, versus } from './words.ts';

function figures({ tally, players, size, gamesStopped }: Round): HTMLElement {
  const { games, score, asWhite, asBlack } = tally;
  return h(
    'div',
    { class: 'stack tight' },
    facts(
      [
        [
          'Games over',
          [games + gamesStopped, ' ', h('small', {}, `of ${size}`, gamesStopped > 0 && `, ${gamesStopped} stopped`)],
        ],
        ['As White', tallyText(asWhite)],
        ['As Black', tallyText(asBlack)],
        ['Score', score === null ? '–' : percent(score)],
        ['Elo gap', [gapText(tally), ' ', score !== null && h('small', {}, intervalText(tally))]],
      ],
      'figures',
    ),
    h(
      'p',
      { class: 'muted small' },
      `Wins, draws, losses and the gap, with its 95% interval, are those of ${players[0].name}.`,
    ),
  );
}

function stateNotice({ state, ahead }: Round): Child {
  if (state === 'stopped')
    return notice('warning', 'This round was stopped', 'The arena restarted during it, so none of its games count.');
  return (
    state === 'waiting' &&
    h(
      'div',
      { class: 'panel' },
      empty('Waiting in line', `${lineText(ahead ?? 0)}. The boards appear here as soon as there is room for them.`),
    )
  );
}

export function overview(first: Round): Child {
  const { id, players, size, createdAt } = first;
  const [actions, trouble, news] = [h('div', { class: 'cluster' }), h('div', { role: 'status' }), h('div')];
  const [score, details] = [h('p', { class: 'running', role: 'status' }), h('div', { class: 'stack tight' })];
  const grid = h('nav', { class: 'tiles', 'aria-label': 'Boards' });
  const tiles = new Map<number, Tile>();
  let [shownSummary, shownState] = ['', ''];

  function show(round: Round): void {
    for (const board of round.games) {
      if (!tiles.has(board.number))
        grid.append(tiles.set(board.number, new Tile(round, board)).get(board.number)!.element);
      tiles.get(board.number)!.show(board);
    }
    const summary = JSON.stringify({ ...round, games: null });
    if (summary === shownSummary) return;
    shownSummary = summary;
    fill(
      score,
      h('b', { class: 'seat-0' }, points(round.tally, 0)),
      ' – ',
      h('b', { class: 'seat-1' }, points(round.tally, 1)),
    );
    fill(details, scoreBar(round), round.tally.games + round.gamesStopped > 0 && figures(round));
    fill(news, stateNotice(round));
    if (round.state === shownState) return;
    shownState = round.state;
    const hasRecord = !isUnderWay(round) && round.games.length > 0;
    fill(actions, stateMark(round), hasRecord && downloadLink(path`/api/rounds/${id}/download`, id, 'pgn'));
  }

  show(first);
  if (isUnderWay(first)) {
    follow('this round', trouble, async () => {
      const round = await readRound(id);
      show(round);
      return !isUnderWay(round);
    });
  }
  setTitle(versus(players));
  const contender = (seat: Seat) =>
    h('div', { class: `contender seat-${seat}` }, playerName(players[seat]), ' ', h('small', {}, players[seat].kind));
  return [
    h(
      'div',
      { class: 'spread' },
      h(
        'p',
        { class: 'eyebrow' },
        h('a', { href: '/rounds' }, 'Rounds'),
        ` · ${count(size, 'game')} · `,
        timeAgo(createdAt),
      ),
      actions,
    ),
    h('h1', { class: 'unseen' }, versus(players)),
    h(
      'section',
      { class: 'panel', 'aria-label': 'Score' },
      h('div', { class: 'contest' }, contender(0), score, contender(1)),
      details,
    ),
    trouble,
    news,
    grid,
  ];
}
