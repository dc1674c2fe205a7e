// Chooses two players and a number of games, and starts the round.
import { post } from '../api/client.ts';
import { poll } from '../api/poll.ts';
import { CheckedStart } from '../play/person-check.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { count, number } from '../ui/format.ts';
import { form } from '../ui/forms.ts';
import { field, notice } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';
import { type Lobby, readLobby, type Round, roundPath } from './api.ts';

const EVERY_MS = 15_000;
const USUAL_GAMES = 8;
const MOST_GAMES = 32;

/** The largest even number of games that could be started now. */
function mostNow({ mostGames, gamesLeft }: Lobby): number {
  return 2 * Math.floor(Math.min(mostGames, gamesLeft ?? Infinity) / 2);
}

function obstacle(lobby: Lobby): Child {
  const { pause, yourRound } = lobby;
  if (yourRound) {
    const watch = h('a', { class: 'button primary', href: roundPath(yourRound) }, 'Watch your round');
    return notice('info', 'Your round is under way', 'You can start another when it is over.', watch);
  }
  if (pause !== null)
    return notice('warning', 'New rounds are paused', pause, 'They can start again when the operators resume them.');
  return mostNow(lobby) === 0 && notice('warning', 'Today’s games are used up', 'There are more at midnight, UTC.');
}

const allowance = ({ gamesLeft, mostGames, gamesRunning }: Lobby) => [
  gamesLeft !== null && `You have ${count(gamesLeft, 'game')} left today. `,
  gamesRunning > 0 && mostGames < MOST_GAMES && `At the moment a round may have up to ${mostGames} games. `,
];

function outlook({ gamesRunning, gamesAtOnce, roundsWaiting }: Lobby, games: number): string {
  const boards = `${number(gamesRunning)} of ${count(gamesAtOnce, 'board')} are in use`;
  if (roundsWaiting > 0) return `${boards}, so it will wait in line behind ${count(roundsWaiting, 'round')}.`;
  if (gamesRunning + games > gamesAtOnce) return `${boards}, so it will wait in line until there is room.`;
  return `${gamesRunning > 0 ? `${boards}, and it` : 'It'} will start at once.`;
}

function playerSelect(players: Lobby['players'], offered: (index: number) => boolean): HTMLSelectElement {
  const group = (kind: string, label: string) => {
    const options = players.flatMap(({ name, rate, ...player }, index) =>
      player.kind === kind && offered(index)
        ? [h('option', { value: index }, name, rate !== null && ` (${Math.round(rate)})`)]
        : [],
    );
    return options.length > 0 && h('optgroup', { label }, options);
  };
  return h(
    'select',
    { required: true },
    group('model', 'Decision models'),
    group('engine', 'Engines, with their ratings'),
  );
}

function startForm(first: Lobby): HTMLElement {
  const { players } = first;
  let [lobby, wanted] = [first, USUAL_GAMES];
  const model = playerSelect(players, (index) => players[index]!.kind === 'model');
  const opponent = playerSelect(players, () => true);
  const games = h('select', { onchange: () => ((wanted = Number(games.value)), draw()) });
  const [blocked, prospects] = [h('div'), h('p', { class: 'muted small' })];
  const starter = new CheckedStart({
    action: 'round',
    label: 'Start the round',
    starting: 'Setting up the boards…',
    failure: 'The round could not start',
  });

  // Nobody plays itself.
  function keepApart(): void {
    for (const option of opponent.options) option.disabled = option.value === model.value;
    if (opponent.value === model.value)
      opponent.selectedIndex = [...opponent.options].findIndex(({ disabled }) => !disabled);
  }

  function draw(): void {
    const most = mostNow(lobby);
    if (games.length !== most / 2) {
      fill(
        games,
        Array.from({ length: most / 2 }, (_, index) => h('option', {}, 2 * index + 2)),
      );
      games.value = String(Math.min(wanted, most));
    }
    fill(prospects, allowance(lobby), outlook(lobby, Number(games.value)));
    choosing.hidden = fill(blocked, obstacle(lobby)).hasChildNodes();
  }

  async function start(proof: string): Promise<void> {
    const chosen = [model, opponent]
      .map(({ value }) => players[Number(value)]!)
      .map(({ kind, name }) => ({ kind, name }));
    const { id } = await post<Round>('/api/rounds', { players: chosen, games: Number(games.value), proof });
    location.assign(roundPath(id));
  }

  async function refresh(): Promise<void> {
    const later = await readLobby();
    if (JSON.stringify(later) === JSON.stringify(lobby)) return;
    lobby = later;
    draw();
  }

  const choosing = form(
    'stack tight',
    // A refusal often means that the lobby has changed.
    () => starter.run(start).then(() => (starter.news.hasChildNodes() ? refresh().catch(() => {}) : undefined)),
    h(
      'div',
      { class: 'pairing' },
      field('Model', model),
      h('span', { 'aria-hidden': 'true' }, 'v'),
      field('Opponent', opponent),
      field('Games', games),
    ),
    prospects,
    starter.elements,
  );
  model.addEventListener('change', keepApart);
  keepApart();
  draw();
  void poll(EVERY_MS, refresh);
  return h('div', { class: 'stack tight' }, blocked, choosing);
}

export async function roundStarter(): Promise<Child> {
  const lobby = await readLobby();
  return lobby.open
    ? startForm(lobby)
    : empty(
        'This arena plays no rounds',
        'Its operators have set up no decision model.',
        h('a', { class: 'button', href: '/games' }, 'Watch the engines'),
      );
}
