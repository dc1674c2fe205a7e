// /rounds/<id>: a round's boards, or with `?game=N` one of its games.
import { goToAnchor, parameter, subject } from '../ui/address.ts';
import { type Child, find, h } from '../ui/dom.ts';
import { empty, load } from '../ui/states.ts';
import { readGame, readRound, roundPath } from './api.ts';
import { gameView } from './game-view.ts';
import { overview } from './overview.ts';
import './round.css';

const [id, number] = [subject(), parameter('game')];

async function roundPage(): Promise<Child> {
  const round = await readRound(id);
  if (!number || round.state === 'waiting') return overview(round);
  if (round.games.some((board) => String(board.number) === number)) return gameView(round, await readGame(id, number));
  return empty(
    'No such game',
    `This round has no game “${number}”.`,
    h('a', { class: 'button', href: roundPath(id) }, 'All boards'),
  );
}

void load(find('main'), 'the round', roundPage, () =>
  empty(
    'No such round',
    `The arena has no round “${id}”. A round is kept here only for some days, though its games stay in the standings.`,
    h('a', { class: 'button', href: '/rounds' }, 'Recent rounds'),
  ),
).then(goToAnchor);
