// /a/<name>: an author's engines, and their ratings over time.
import { get, path } from '../api/client.ts';
import type { Author, AuthorsEngine, GameKind, RatingPoint } from '../api/types.ts';
import { sponsorPanel } from '../sponsors/panel.ts';
import { subject } from '../ui/address.ts';
import { type Child, find, h, setTitle } from '../ui/dom.ts';
import { count, day, GAME_NAMES } from '../ui/format.ts';
import { engineLink, notice, panel, table } from '../ui/parts.ts';
import { empty, load } from '../ui/states.ts';
import { pointNow, ratingHistory } from './history.ts';
import { engineMarks, ratingText, verifiedMark } from './marks.ts';
import './profiles.css';

const name = subject().toLowerCase();

function fleet(game: GameKind, engines: AuthorsEngine[], points: RatingPoint[]): Child {
  if (engines.length === 0) return null;
  const names = new Set(engines.map((engine) => engine.name));
  const present = engines
    .filter(({ active }) => active)
    .flatMap((engine) => pointNow(engine.name, engine, engine.provisional));
  return h(
    'div',
    { class: 'columns even' },
    panel(
      `${GAME_NAMES[game]} engines`,
      table<AuthorsEngine>(
        `${GAME_NAMES[game]} engines`,
        [
          {
            title: 'Engine',
            isHeader: true,
            cell: (engine) => [
              engineLink(engine.name),
              ' ',
              engineMarks(engine),
              engine.line &&
                engine.line !== engine.name &&
                h('div', { class: 'muted small' }, `A version of ${engine.line}`),
            ],
          },
          { title: 'Docked', style: 'number wide-only', cell: ({ registeredAt }) => day(registeredAt) },
          { title: 'Rank', style: 'number', cell: ({ rank }) => (rank === null ? '–' : `#${rank}`) },
          { title: 'Rating', style: 'number', cell: (engine) => ratingText(engine, engine.provisional) },
        ],
        engines.toReversed(),
      ),
    ),
    panel(
      `${GAME_NAMES[game]} rating history`,
      ratingHistory([...points.filter((point) => names.has(point.name)), ...present]),
    ),
  );
}

function authorPage(author: Author, points: RatingPoint[]): Child {
  const { createdAt, verified, verifiedPath, engines } = author;
  setTitle(author.name);
  return [
    h(
      'div',
      { class: 'page-head' },
      h('p', { class: 'eyebrow' }, 'Author'),
      h('h1', {}, author.name, ' ', verified && verifiedMark()),
      h('p', { class: 'muted' }, `${count(engines.length, 'engine')} since ${day(createdAt)}`),
    ),
    verifiedPath &&
      notice(
        'info',
        'Not Verified yet',
        verifiedPath.from
          ? `This author will be Verified on ${day(verifiedPath.from)}.`
          : 'The wait begins when one of these engines passes the gate.',
      ),
    sponsorPanel(author.name, author.sponsor),
    (['chess', 'shogi'] as const).map((game) =>
      fleet(
        game,
        engines.filter((engine) => engine.game === game),
        points,
      ),
    ),
  ];
}

void load(
  find('main'),
  'the author',
  async () => {
    const [author, { points }] = await Promise.all([
      get<Author>(path`/api/authors/${name}`),
      get<{ points: RatingPoint[] }>(path`/api/authors/${name}/history`),
    ]);
    return authorPage(author, points);
  },
  () =>
    empty(
      'No such author',
      `Nobody here is called “${name}”. An author who was renamed is found under the new name.`,
      h('a', { class: 'button', href: '/' }, 'Leaderboard'),
    ),
);
