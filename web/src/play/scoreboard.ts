// How people have fared against the engines, in each game and from each country.
import { get } from '../api/client.ts';
import type { GameKind } from '../api/types.ts';
import { type Child, h } from '../ui/dom.ts';
import { GAME_NAMES, number } from '../ui/format.ts';
import { badge, table } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';

interface Score { peopleWon: number; aiWon: number; drawn: number; games: number }
interface CountryScore extends Score { country: string }
interface Scoreboard { games: Record<GameKind, Score>; countries: CountryScore[] }

const TOP_COUNTRIES = 10;
const COUNTRY_NAMES = new Intl.DisplayNames('en', { type: 'region' });

function tug(game: GameKind, { peopleWon, aiWon, drawn }: Score): HTMLElement {
  const stretch = (style: string, games: number) => {
    const part = h('span', { class: style });
    part.style.flexGrow = String(games);
    return games > 0 && part;
  };
  return h('div', { class: 'tug', role: 'group', 'aria-label': GAME_NAMES[game] },
    h('span', {}, 'People ', h('b', { class: 'people' }, number(peopleWon))), ' ',
    h('span', {}, h('strong', {}, GAME_NAMES[game]), drawn > 0 && ` · ${number(drawn)} drawn`), ' ',
    h('span', {}, h('b', { class: 'engines' }, number(aiWon)), ' Engines'),
    h('div', { class: 'rope' }, stretch('people', peopleWon), stretch('drawn', drawn), stretch('engines', aiWon)));
}

function countryTable(countries: CountryScore[], home: string): HTMLElement {
  const games = (title: string, field: keyof Score) =>
    ({ title, style: 'number', cell: (row: CountryScore) => number(row[field]) });
  const name = ({ country }: CountryScore) =>
    [COUNTRY_NAMES.of(country), ' ', country === home && badge('Yours', 'warning')];
  return table<CountryScore>('Results by country', [
    { title: 'Country', isHeader: true, cell: name },
    games('Won', 'peopleWon'), games('Drawn', 'drawn'), games('Lost', 'aiWon'),
  ], countries.filter(({ country }, place) => place < TOP_COUNTRIES || country === home));
}

export async function scoreboard(): Promise<Child> {
  const [{ games, countries }, { country: home }] = await Promise.all([
    get<Scoreboard>('/api/human/scoreboard'),
    get<{ country: string }>('/api/human/where'),
  ]);
  if (games.chess.games + games.shogi.games === 0)
    return empty('Nobody has scored yet', 'Finish a game of 10 plies or more, and it counts here.');
  return [
    tug('chess', games.chess),
    tug('shogi', games.shogi),
    countries.length > 0 && countryTable(countries, home),
    h('p', { class: 'muted small' },
      'Games won, for all time. Nothing proves who made the moves, so this is no measure of strength.'),
  ];
}
