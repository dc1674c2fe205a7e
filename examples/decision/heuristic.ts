// A decision model that knows no chess beyond what the request tells it.

export interface Request {
  state: string;
  questions: { move: { criteria: Record<string, string> } };
}

export interface Choice {
  type: 'choice';
  choice: string;
  probabilities: Record<string, number>;
}

const PAWNS: Record<string, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9 };
/** A move that is better by this many pawns is e times as likely. */
const TEMPERATURE = 0.15;

const worth = (piece = '') => PAWNS[piece] ?? 0;

/** From 0 in a corner to 1 in the middle. */
function centrality(square = ''): number {
  return (7 - Math.abs(square.charCodeAt(0) - 100.5) - Math.abs(Number(square[1]) - 4.5)) / 6;
}

function leadOfMover(state: string): number {
  const [, white, black] = /White (\d+), Black (\d+)/.exec(state) ?? [];
  return (Number(white) - Number(black)) * (state.includes('White to move') ? 1 : -1);
}

/** In pawns. */
function merit(description: string, lead: number): number {
  if (description.includes('checkmate')) return 100;
  if (description.includes('a draw')) return -lead;
  const [, piece, from, to] = /the (\w+) from (\w+) to (\w+)/.exec(description) ?? [];
  const atRisk = [...description.matchAll(/(\w+) on [a-h]\d/g)].map(([, name]) => worth(name));
  return worth(/Captures a (\w+)/.exec(description)?.[1])
    + worth(/Promotes to a (\w+)/.exec(description)?.[1])
    - Math.max(0, ...atRisk)
    + (piece === 'king' ? -0.1 : 0.4 * (centrality(to) - centrality(from)))
    + (piece === 'pawn' ? 0.12 : 0)
    + (description.includes('Castles') ? 0.6 : 0)
    + (description.includes('Gives check') ? 0.15 : 0);
}

export function decide({ state, questions }: Request): Choice {
  const lead = leadOfMover(state);
  const options = Object.entries(questions.move.criteria).map(([name, text]) => ({ name, merit: merit(text, lead) }));
  const best = options.reduce((one, other) => (other.merit > one.merit ? other : one));
  const weight = (option: typeof best) => Math.exp((option.merit - best.merit) / TEMPERATURE);
  const total = options.reduce((sum, option) => sum + weight(option), 0);
  return {
    type: 'choice',
    choice: best.name,
    probabilities: Object.fromEntries(options.map((option) => [option.name, weight(option) / total])),
  };
}
