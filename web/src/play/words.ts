// What a person is told of the state of their game.
import { count } from '../ui/format.ts';
import { reasonText } from '../viewer/game.ts';
import { DECLARATION, type Ending, type Visit } from './seat.ts';

export interface Words { tone: 'turn' | 'waiting' | 'won' | 'over'; title: string; detail: string }

export const ABOUT_TO_RESIGN: Words = { tone: 'turn', title: 'Resign this game?', detail: 'The engine will win it.' };

const VOID_CAUSES = {
  abandoned: 'It went too long without a move.',
  engine_left: 'The engine has left the arena.',
  arena_failed: 'The arena could not run the engine. That is no fault of yours.',
};

function ending({ side, engine }: Visit, { winner, reason, voidCause, counted }: Ending): Words {
  if (voidCause) return { tone: 'over', title: 'The game is void', detail: VOID_CAUSES[voidCause] };
  const who = winner === null ? 'Drawn' : winner === side ? 'You won' : `${engine} won`;
  return {
    tone: winner === side ? 'won' : 'over',
    title: `${who} by ${reasonText(reason)}`,
    detail: counted ? 'This game counts on the scoreboard.'
      : 'Not on the scoreboard, which takes a few games a day, of 10 plies or more.',
  };
}

export function wordsFor(visit: Visit, isAtLastMove: boolean): Words {
  const { result, waiting, frames, legalMoves } = visit;
  if (result) return ending(visit, result);
  switch (waiting?.stage) {
    case 'thinking':
      return { tone: 'waiting', title: 'Thinking…', detail: 'The engine is to move.' };
    case 'compiling':
      return { tone: 'waiting', title: 'Compiling the engine…', detail: 'This is needed once, and may take minutes.' };
    case 'queued':
      return {
        tone: 'waiting',
        title: 'In the queue…',
        detail: waiting.ahead === 0 ? 'Your game is next.' : `${count(waiting.ahead, 'other game')} will go first.`,
      };
    case undefined:
  }
  const detail = !isAtLastMove ? 'You are looking back.'
    : legalMoves.includes(DECLARATION) ? 'Your king has entered: you may declare.' : 'Drag a piece, or tap it.';
  return { tone: 'turn', title: frames.at(-1)?.check ? 'Check. Your move' : 'Your move', detail };
}
