// The page on which a person plays an engine.
import { ApiError } from '../api/client.ts';
import { sharedGames } from '../games/shared.ts';
import { gameList } from '../games/summary.ts';
import { parameter } from '../ui/address.ts';
import { type Child, fill, find } from '../ui/dom.ts';
import { notice } from '../ui/parts.ts';
import { empty, load } from '../ui/states.ts';
import { lobby } from './lobby.ts';
import './play.css';
import { scoreboard } from './scoreboard.ts';
import { Seat, type Visit } from './seat.ts';
import { Table } from './table.ts';

const RECENTLY_SHARED = 6;
const stage = find('#play');

function showRecords(): void {
  void load(find('#scoreboard'), 'the scoreboard', scoreboard);
  void load(find('#shared'), 'the shared games', async () => {
    const games = await sharedGames(RECENTLY_SHARED);
    return games.length > 0 ? gameList(games)
      : empty('Nobody has shared a game yet', 'You can share yours when it is over. Nothing in it tells who played.');
  });
}

function tableFor(seat: Seat, visit: Visit): Table {
  // A reload is then this game, and not another against the engine in the address.
  history.replaceState(null, '', '/play');
  return new Table(seat, visit, {
    onPublished: showRecords,
    onLeave: (engine) => {
      seat.leave();
      void load(stage, 'the engines', () => lobby(sitDown, engine)).then(() => stage.querySelector('h1')?.focus());
    },
  });
}

function sitDown(seat: Seat, visit: Visit): void {
  const table = tableFor(seat, visit);
  fill(stage, table.element);
  scrollTo(0, 0);
  table.focus();
}

async function arrive(): Promise<Child> {
  const [seat, wanted] = [Seat.kept(), parameter('engine')];
  const visit = await seat?.read().catch((error: unknown) => {
    if (!(error instanceof ApiError && ['not_found', 'bad_token'].includes(error.code))) throw error;
    seat.leave();
  });
  if (!seat || !visit || (visit.result && wanted)) return lobby(sitDown);
  return [
    wanted && wanted !== visit.engine &&
      notice('info', 'You have a game in progress', `Finish it or resign, and then you can play ${wanted}.`),
    tableFor(seat, visit).element,
  ];
}

void load(stage, 'the table', arrive);
showRecords();
