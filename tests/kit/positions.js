// Positions with their legal moves, from published counts and from other people's move generators.
import { Chess, makeUci, parseUci } from 'chessops';
import { makeFen } from 'chessops/fen';
import { initialSfen, makeSfen, parseSfen } from 'shogiops/sfen';
import { makeUsi, parseUsi } from 'shogiops/util';

// A position, a depth, and how many lines of that length it has.
export const PERFT = {
  chess: [
    ['startpos', 4, 197_281],
    ['fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1', 4, 4_085_603],
    ['fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1', 5, 674_624],
    ['fen r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1', 4, 422_333],
    ['fen rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8', 3, 62_379],
    ['fen R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1', 1, 218],
    // Taking en passant is one of the five, and castling needs its rook.
    ['fen 7k/8/8/3pP3/8/8/8/K7 w - d6 0 2', 1, 5],
    ['fen 7k/8/8/8/8/8/8/4K3 w KQ - 0 1', 1, 5],
  ],
  shogi: [
    ['startpos', 4, 719_731],
    ['sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1', 3, 4_809_015],
    ['sfen R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1', 2, 105_677],
  ],
};

export const UNSOUND = {
  chess: ['fen', 'fen 8/8/8/8/8/8/8/8 w - -', 'fen k7/8/8/8/8/8/8/K7', 'fen kP6/8/8/8/8/8/8/K7 w - -',
    'fen k7/8/8/8/8/8/8/8/8/K7 w - -', 'fen k8888p/8/8/8/8/8/8/K7 w - -', 'fen kx6/8/8/8/8/8/8/K7 w - -'],
  shogi: ['sfen', 'sfen 9/9/9/9/9/9/9/9/9 b -', 'sfen k8/9/9/9/9/9/9/9/9/K8 b -', 'sfen k+G7/9/9/9/9/9/9/9/K8 b -',
    'sfen k8/9/9/9/9/9/9/9/K8 b K', 'sfen k8/9/9/9/9/9/9/9/K8 b 999P', 'sfen k8/9/9/9/9/9/9/9/K8'],
};

const squaresOf = (destinations) => [...destinations].flatMap(([from, set]) => [...set].map((to) => [from, to]));

const RULES = {
  chess: {
    start: () => Chess.default(),
    describe: (board) => `fen ${makeFen(board.toSetup())}`,
    parse: parseUci,
    legal: (board) => squaresOf(board.allDests()).flatMap(([from, to]) => {
      // This library castles by taking its own rook.
      if (board.board[board.turn].has(to)) return makeUci({ from, to: from + 2 * Math.sign(to - from) });
      const promotes = board.board.pawn.has(from) && (to < 8 || to >= 56);
      return [...promotes ? 'qrbn' : ['']].map((letter) => makeUci({ from, to }) + letter);
    }),
  },
  shogi: {
    start: () => parseSfen('standard', initialSfen('standard')).unwrap(),
    describe: (board) => `sfen ${makeSfen(board)}`,
    parse: parseUsi,
    legal: (board) => [
      ...squaresOf(board.allMoveDests()).flatMap(([from, to]) => [{ from, to }, { from, to, promotion: true }]),
      ...squaresOf(board.allDropDests()).map(([piece, to]) => ({ role: piece.split(' ')[1], to })),
    ].filter((move) => board.isLegal(move)).map(makeUsi),
  },
};

/** Every position of seeded random games, as `{described, played, legal}`: two ways to say it. */
export function* randomPositions(game, games) {
  const rules = RULES[game];
  let state = 1;
  for (let number = 0; number < games; number++) {
    const board = rules.start();
    let played = 'startpos moves';
    for (let ply = 0; ply < 200 && !board.isEnd(); ply++) {
      const legal = rules.legal(board).sort();
      yield { described: rules.describe(board), played, legal };
      state = state * 48_271 % 2_147_483_647;
      const move = legal[state % legal.length];
      board.play(rules.parse(move));
      played += ` ${move}`;
    }
  }
}
