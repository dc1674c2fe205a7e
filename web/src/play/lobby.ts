// Chooses a game, an engine and a side, and starts the game.
import { get } from '../api/client.ts';
import type { Engine, GameKind, Rate, Side, Status, Tally } from '../api/types.ts';
import { engineMarks, ratingText } from '../profiles/marks.ts';
import { chosenGame, parameter } from '../ui/address.ts';
import { arenaNotices } from '../ui/arena-notices.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { count, duration, GAME_NAMES, number, SIDE_NAMES } from '../ui/format.ts';
import { choices, form } from '../ui/forms.ts';
import { notice } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';
import { CheckedStart } from './person-check.ts';
import { Seat, type Visit } from './seat.ts';

interface Opponent extends Engine, Rate { provisional: boolean; humanRecord: Tally }
interface Opponents { open: boolean; abandonMinutes: number; keepDays: number; engines: Opponent[] }
type OnStart = (seat: Seat, visit: Visit) => void;

const isGateEngine = ({ name, reference }: Opponent) => reference && name.startsWith('squire-');
/** The gate engine is far below any rating. Those that have none yet come last. */
const strengthOf = (engine: Opponent) => (isGateEngine(engine) ? -Number.MAX_VALUE : engine.rate ?? Number.MAX_VALUE);

function card(engine: Opponent, isChosen: boolean): HTMLElement {
  const { name, author, rate, humanRecord: { games, losses } } = engine;
  const rating = rate === null ? 'Not rated yet' : ratingText(engine, engine.provisional);
  const record = `People have won ${number(losses)} of ${count(games, 'game')}`;
  return h('label', { class: 'opponent' },
    h('input', { type: 'radio', name: 'engine', value: name, checked: isChosen }),
    h('span', { class: 'spread' }, h('span', { class: 'name' }, name), h('span', {}, engineMarks(engine))),
    h('span', { class: 'strength' },
      isGateEngine(engine) ? 'Guards the gate: start here' : rating, author && ` · by ${author}`),
    h('small', {}, games === 0 ? 'No games against people yet' : record));
}

function lobbyForm({ engines, abandonMinutes, keepDays }: Opponents, onStart: OnStart, wanted: string): HTMLElement {
  const preselected = engines.find(({ name }) => name === wanted);
  const sides = h('div');
  const cards = h('div', { class: 'opponents', role: 'radiogroup', 'aria-label': 'Opponent' });
  const starter = new CheckedStart({
    action: 'play', label: 'Start the game', starting: 'Setting up the board…', failure: 'The game could not start',
  });
  const element = form('panel lobby', () => starter.run(start),
    h('div', { class: 'choices' },
      choices('game', 'Game', GAME_NAMES, preselected?.game ?? chosenGame(), offerEngines), sides),
    h('div', { class: 'field' }, h('span', {}, 'Opponent, weakest first'), cards),
    starter.elements,
    h('p', { class: 'muted small' },
      `You have no clock, but a game ends after ${duration(60 * abandonMinutes)} without a move. `,
      `It stays private, and is deleted after ${count(keepDays, 'day')}, unless you share it.`));
  const valueOf = (name: string) => new FormData(element).get(name) as string | null;

  function offerEngines(): void {
    const game = valueOf('game') as GameKind;
    const offered = engines.filter((engine) => engine.game === game)
      .sort((one, other) => strengthOf(one) - strengthOf(other));
    const chosen = preselected?.game === game ? preselected : offered[0];
    fill(sides, choices('side', 'Your side', { ...SIDE_NAMES[game], random: 'Random' }, valueOf('side') ?? 'black'));
    fill(cards, chosen ? offered.map((engine) => card(engine, engine === chosen))
      : empty(`No ${game} engine can play now`, 'Try the other game, or come back later.'));
    starter.button.disabled = !chosen;
    // The list has no height to scroll in until it is on the page.
    requestAnimationFrame(() => {
      const top = cards.querySelector<HTMLElement>('label:has(:checked)')?.offsetTop ?? 0;
      cards.scrollTop = top - cards.clientHeight / 3;
    });
  }

  async function start(proof: string): Promise<void> {
    const side = valueOf('side') === 'random' ? (Math.random() < 0.5 ? 'black' : 'white') : (valueOf('side') as Side);
    onStart(...(await Seat.take(valueOf('engine') ?? '', side, proof)));
  }

  offerEngines();
  if (wanted && !preselected) {
    fill(starter.news, notice('warning', `${wanted} cannot play now`,
      'Only active engines that have passed the gate play people. Choose one of these.'));
  }
  return element;
}

/** `engine` is the one to have chosen at first. */
export async function lobby(onStart: OnStart, engine = parameter('engine')): Promise<Child> {
  const [opponents, status] = await Promise.all([get<Opponents>('/api/human/engines'), get<Status>('/api/status')]);
  return [
    h('div', { class: 'page-head' },
      h('p', { class: 'eyebrow' }, 'Visitors’ deck'),
      h('h1', { tabindex: -1 }, 'Play an engine'),
      h('p', { class: 'lede' }, 'Take on any engine that has passed the gate. ',
        'It thinks as long as in official games, and no rating is at stake.')),
    // Only the operators' pause stops these games, and it has no set end.
    status.paused && !status.resumesAt && arenaNotices(status)[0],
    opponents.open ? lobbyForm(opponents, onStart, engine)
      : h('div', { class: 'panel' },
        empty('This arena does not play visitors', 'Its operators have turned these games off.',
          h('a', { class: 'button', href: '/games' }, 'Watch the engines'))),
  ];
}
