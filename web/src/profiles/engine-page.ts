// /e/<name>: an engine's rating, record and particulars.
import { bearer, get, path, remove, withQuery } from '../api/client.ts';
import { poll } from '../api/poll.ts';
import type { EngineHistory, EngineStatus, Logo, Profile } from '../api/types.ts';
import { gameList } from '../games/summary.ts';
import { logoImage } from '../sponsors/logo.ts';
import { sponsorPanel } from '../sponsors/panel.ts';
import { goToAnchor, subject } from '../ui/address.ts';
import { type Child, fill, find, h, setTitle } from '../ui/dom.ts';
import { bytes, count, cyc, day, GAME_NAMES, number, percent } from '../ui/format.ts';
import { form, tokenInput } from '../ui/forms.ts';
import { authorLink, engineLink, facts, field, notice, panel, table } from '../ui/parts.ts';
import { empty, load, refusal } from '../ui/states.ts';
import { GATE_EVERY_MS, gateReport } from './gate.ts';
import { pointNow, ratingHistory } from './history.ts';
import { engineMarks, ratingText, tallyBar, tallyText } from './marks.ts';
import './profiles.css';

const name = subject().toLowerCase();
const about = <Reply>(part: string) => get<Reply>(path`/api/engines/${name}/${part}`);
const logoSlot = h('div');
const showLogo = (logo: Logo | null) => fill(logoSlot, logo && logoImage(logo, 'large'));

function head(profile: Profile, { gate }: EngineStatus): HTMLElement {
  const { game, author, agent, active, registeredAt } = profile;
  return h(
    'div',
    { class: 'spread' },
    h(
      'div',
      { class: 'page-head' },
      h('p', { class: 'eyebrow' }, `${GAME_NAMES[game]} engine`),
      h('h1', {}, profile.name, ' ', engineMarks(profile)),
      h(
        'p',
        { class: 'muted' },
        author && ['By ', authorLink(author), ' · '],
        agent && `Written by ${agent} · `,
        `Docked on ${day(registeredAt)}`,
      ),
    ),
    active &&
      gate.state !== 'pending' &&
      h('a', { class: 'button primary', href: withQuery('/play', { game, engine: profile.name }) }, 'Play against it'),
  );
}

function notices({ retired, rating }: Profile, { official }: EngineStatus): Child {
  return [
    retired &&
      notice(
        'plain',
        `Retired on ${day(retired.at)}`,
        h('p', {}, retired.message, retired.replacedBy && [' Its successor is ', engineLink(retired.replacedBy), '.']),
      ),
    official.suspended &&
      notice('bad', 'Suspended', 'It took too much real time, and plays again when the operators reinstate it.'),
    !retired && rating.provisional && notice('info', 'This rating is provisional', rating.provisional.message),
    !retired && rating.unrated && notice('info', 'Not rated yet', rating.unrated.message),
  ];
}

function figures({ rating, record, efficiency }: Profile): HTMLElement {
  const { unitsPerMove, dockingUnitsPerMove, dockingShare } = efficiency;
  return h(
    'div',
    { class: 'panel' },
    facts(
      [
        ['Rank', rating.rank === null ? '–' : `#${rating.rank}`],
        ['Rating', ratingText(rating, rating.provisional !== null)],
        [h('abbr', { title: 'Wins, draws and losses' }, 'W–D–L'), tallyText(record)],
        ['Time a move', unitsPerMove === null ? '–' : cyc(unitsPerMove)],
        [
          'Docking fee',
          dockingUnitsPerMove === null
            ? '–'
            : [cyc(dockingUnitsPerMove), ' ', h('small', {}, percent(dockingShare ?? 0))],
        ],
      ],
      'figures',
    ),
  );
}

function opponentsTable({ opponents }: Profile): HTMLElement {
  return table(
    'Results by opponent',
    [
      { title: 'Opponent', isHeader: true, cell: (row) => engineLink(row.name) },
      { title: 'W–D–L', style: 'number', cell: tallyText },
      { title: h('span', { class: 'unseen' }, 'Shares'), style: 'tally-column wide-only', cell: tallyBar },
      { title: 'Score', style: 'number', cell: ({ wins, draws, games }) => percent((wins + draws / 2) / games) },
    ],
    opponents,
  );
}

function particulars(profile: Profile, { official, abnormalEndings }: EngineStatus): HTMLElement {
  const { files, efficiency, license } = profile;
  return facts([
    ['Module', bytes(profile.bytes)],
    [
      'Data files',
      files.length === 0
        ? 'None'
        : `${count(files.length, 'file')}, ${bytes(files.reduce((sum, file) => sum + file.bytes, 0))}`,
    ],
    ['Greatest size', efficiency.peakMiB !== null && `${number(efficiency.peakMiB, 1)} MiB`],
    ['Licence', license === 'private' ? 'Private' : license],
    [
      'Games in 24 hours',
      `${number(official.gamesLast24h)}${official.limit === null ? '' : ` of ${number(official.limit)}`}`,
    ],
    ['Crashes in official games', abnormalEndings],
    ['Against people', profile.humanRecord.games > 0 && tallyText(profile.humanRecord)],
    ['SHA-256', h('span', { class: 'hash' }, profile.rawSha256)],
  ]);
}

function withdrawal(): HTMLElement {
  const [token, news] = [tokenInput(), h('div')];
  const withdraw = () =>
    remove(path`/api/engines/${name}`, bearer(token.value)).then(show, (error: unknown) =>
      fill(news, refusal('It was not withdrawn', error)),
    );
  return h(
    'details',
    { class: 'small' },
    h('summary', {}, 'Withdraw this engine'),
    form(
      'stack tight withdrawal',
      withdraw,
      field('Its token', token, 'It leaves official games for good. Its games and its rating stay.'),
      h('button', { class: 'button danger' }, 'Withdraw'),
      news,
    ),
  );
}

function enginePage(profile: Profile, status: EngineStatus, { versions, points }: EngineHistory): Child {
  const { rating, recentGames, opponents, reference, active } = profile;
  const neverRated = !active && rating.rate === null;
  const gate = !reference && h('section', { class: 'panel' }, gateReport(status.gate));
  setTitle(profile.name);
  return [
    showLogo(profile.logo),
    head(profile, status),
    notices(profile, status),
    !neverRated && figures(profile),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        { class: 'stack' },
        neverRated
          ? gate
          : panel(
              'Rating history',
              rating.rate === null && reference && !rating.unrated
                ? empty('It keeps the gate', 'It nearly always loses, so the arena shows no rating for it.')
                : ratingHistory([...points, ...pointNow(profile.name, rating, rating.provisional !== null)]),
            ),
        opponents.length > 0 && panel('Opponents', opponentsTable(profile)),
        recentGames.length > 0 &&
          h(
            'section',
            { class: 'panel' },
            h(
              'div',
              { class: 'spread' },
              h('h2', {}, 'Recent games'),
              h('a', { class: 'small', href: withQuery('/games', { engine: profile.name }) }, 'All its games'),
            ),
            gameList(recentGames),
          ),
      ),
      h(
        'div',
        { class: 'stack' },
        !neverRated && gate,
        profile.author && sponsorPanel(profile.author, profile.sponsor, { name: profile.name, showLogo }),
        versions.length > 1 &&
          panel(
            'Versions',
            facts(
              versions
                .toReversed()
                .map((version) => [[engineLink(version.name), ' ', engineMarks(version)], day(version.registeredAt)]),
            ),
          ),
        panel('Particulars', particulars(profile, status), active && !reference && withdrawal()),
      ),
    ),
  ];
}

async function readPage(): Promise<Child> {
  const [profile, status, history] = await Promise.all([
    about<Profile>('profile'),
    about<EngineStatus>('status'),
    about<EngineHistory>('history'),
  ]);
  if (status.gate.state === 'pending') {
    void poll(GATE_EVERY_MS, async () => {
      if (JSON.stringify((await about<EngineStatus>('status')).gate) === JSON.stringify(status.gate)) return;
      fill(find('main'), await readPage());
      return 'done';
    });
  }
  return enginePage(profile, status, history);
}

function show(): Promise<void> {
  return load(find('main'), 'the engine', readPage, () =>
    empty(
      'No such engine',
      `Nothing called “${name}” has docked here. Check the spelling, or find it on the leaderboard.`,
      h('a', { class: 'button', href: '/' }, 'Leaderboard'),
    ),
  );
}

void show().then(goToAnchor);
