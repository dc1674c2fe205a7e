// arena.mjs play: one game between two engines.
import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { bytes, cyc, SIDE_NAMES } from '../../web/src/ui/format.ts';
import { type Dock, drawSeed, type PlayedGame } from '../src/dock.ts';
import { type Engine, Failure, type GameKind, type Progress, type Side, type Terms, type Turn } from '../src/types.ts';
import { costPerMove } from '../src/usage.ts';
import { type Console, inQuotes } from './console.ts';
import { isStarter, readAdmitted, systemFailure } from './files.ts';
import type { Arguments } from './options.ts';
import { movetimeFor } from './remote.ts';
import { showDiagnosis, showTurn } from './views.ts';

const EXTENSIONS = { chess: ['.json', '.pgn'], shogi: ['.json', '.kif', '.kifu', '.csa'] };

/** The leader's handshake names the game when nothing else does, so `starter` leads only itself. */
async function pairUp(dock: Dock, given: Arguments): Promise<{ game: GameKind; engines: [Engine, Engine] }> {
  const engine = { module: given.operand, files: given.files('file') };
  const opponent = { module: given.text('opponent') ?? 'starter', files: given.files('opponent-file') };
  const engineLeads = isStarter(opponent) || !isStarter(engine);
  const leader = await readAdmitted(dock, engineLeads ? engine : opponent, given.game());
  // An engine that answers neither handshake gets chess, where the record says what it did.
  const game = given.game() ?? (await dock.detectGame(leader)) ?? 'chess';
  const follower = await readAdmitted(dock, engineLeads ? opponent : engine, game);
  return { game, engines: engineLeads ? [leader, follower] : [follower, leader] };
}

/** Refuses a path before the game rather than after it, and returns what saves the game there. */
function recorderFor(path: string, game: GameKind): (played: PlayedGame) => void {
  const extension = extname(path).toLowerCase();
  if (!EXTENSIONS[game].includes(extension)) {
    const hint = `End it with one of ${EXTENSIONS[game].join(', ')}.`;
    throw new Failure({ code: 'usage', message: `${inQuotes(path)} names no format for a game of ${game}`, hint });
  }
  const writing = (action: () => void) => {
    try {
      action();
    } catch (error) {
      throw systemFailure('write', path, error);
    }
  };
  writing(() => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw Object.assign(new Error('it is a folder'), { code: 'EISDIR' });
    accessSync(dirname(path), constants.W_OK);
  });
  return ({ files }) => writing(() => writeFileSync(path, files[extension === '.kifu' ? 'kif' : extension.slice(1)]!));
}

function lineFor({ record: { game, moves }, frame, summary }: Progress): string {
  const [ply, isFirst, notation] = [moves.length, moves.length % 2 === 1, frame?.notation ?? ''];
  if (game === 'chess')
    return `${String(Math.ceil(ply / 2)).padStart(4)}${isFirst ? '.   ' : '... '}${notation.padEnd(9)}${summary}`;
  // Its characters are two columns wide.
  return `${String(ply).padStart(4)} ${isFirst ? '▲' : '△'}${notation}${' '.repeat(Math.max(1, 14 - 2 * notation.length))}${summary}`;
}

function showEnd({ record, score, report, diagnoses }: PlayedGame, terms: Terms, console: Console): void {
  console.line(`\n${console.styled('bold', score)}  ${record.result.explanation}`);
  for (const side of ['black', 'white'] as const) {
    const cost = costPerMove(record, side);
    if (!cost) continue;
    const time = `${(cost.charged / terms.instructionsPerMs).toFixed(1)} ms a move`;
    console.line(
      console.styled(
        'faint',
        `  ${record.players[side].name}: ${time}, with a docking fee of ${cyc(cost.docking)} for ${bytes(cost.memoryBytes)}`,
      ),
    );
  }
  const { transcript = [] } = JSON.parse(report!) as { transcript?: Turn[] };
  if (transcript.length > 0)
    console.line(console.styled('bold', `\nThe turns of ${record.players[diagnoses[0]!.side].name}`));
  for (const turn of transcript) showTurn(console, turn, terms);
  for (const diagnosis of diagnoses.filter(({ findings }) => findings.length > 0)) {
    console.line(
      console.styled(
        'bold',
        `\nAbout ${record.players[diagnosis.side].name} (${SIDE_NAMES[record.game][diagnosis.side]})`,
      ),
    );
    showDiagnosis(console, diagnosis);
  }
}

export async function play(dock: Dock, given: Arguments, console: Console): Promise<void> {
  const [seed, movetime, trace] = [
    given.seed(dock.terms) ?? drawSeed(),
    await movetimeFor(given, dock.terms),
    given.has('trace'),
  ];
  const { game, engines } = await pairUp(dock, given);
  const recorders = given.all('record').map((path) => recorderFor(path, game));

  let board = '';
  function onProgress(progress: Progress): void {
    const {
      record: { players, moves },
      diagram,
    } = progress;
    if (diagram === undefined) return;
    if (moves.length > 0) {
      board = diagram;
      return console.line(lineFor(progress));
    }
    const player = (side: Side) => `${console.styled('bold', players[side].name)} (${SIDE_NAMES[game][side]})`;
    console.line(
      `${player('black')} v ${player('white')}\n${console.styled('faint', `${game}, ${movetime} ms a move, --seed ${seed}`)}\n`,
    );
  }
  const plan = { game, seed, movetime, side: given.side(), trace, transcript: trace || given.has('transcript') };
  const played = await dock.play(plan, ...engines, { onProgress });
  if (board) console.line(`\n${board.trimEnd()}`);
  if (!played.failure) showEnd(played, dock.terms, console);
  for (const save of recorders) save(played);
  if (played.failure) throw new Failure({ ...played.failure, message: played.record.result.explanation.slice(0, -1) });
  console.json(played.report!);
}
