// The positions that are searched. Each game is an engine's self-play from a common opening.

export type Game = 'chess' | 'shogi';

const SICILIAN = `
  e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 f1c4 d8c7 c4d3 b8c6 d4b5 c7d8 e1g1 a7a6 b5c3 c8g4 d1e1
  b7b5 h2h3 g4e6 f2f4 e6c4 d3c4 b5c4 b1a3 c6a5 b2b3 c4b3 a2b3 a5c6 c1b2 e7e6 f4f5 d8b6 g1h2 c6e5
  h2h1 a8c8 f5e6 f7e6 c3a2 b6b7`;
const QUEENS_GAMBIT = `
  d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 e2e3 f8b4 a2a3 b4c3 b2c3 f6e4 c1b2 d5c4 f1c4 d8g5 e1f1 g5h4 d1c2
  e4f6 c4b3 e8g8 g1f3 h4e4 c2e4 f6e4 h1g1 a7a5 f1e2 a5a4 b3c2 e4f6 g2g4 h7h6 c3c4 g7g5 h2h4 f6h7
  c2h7 g8h7 h4g5 h6g5 f3g5 h7g6 g5h3 g6f6 d4d5 f6e7 b2c3 b8a6 h3f4 a6c5 g4g5 f8g8 a1d1 b7b6 c3f6
  e7e8 d5e6 c8e6 f4e6 c5e6 g1g4 e6c5 d1d5 c5e6 f2f4 e6c5 d5e5 e8d7 e5e7 d7c6 e7f7 a8e8 f7h7 e8e4
  g4h4 e4c4`;
const ENGLISH = `
  c2c4 e7e5 g2g3 b8c6 b1c3 g8f6 f1g2 f8e7 e2e3 c6a5 b2b3 d7d6 g1f3 e8g8 c1b2 e5e4 f3g1 c8g4 d1b1
  a5c6 c3e4 g4f5 g1e2 a7a5 b2c3 f6e4 g2e4 f5e4 b1e4 e7f6 e1g1 f6c3 e2c3 d8f6 c3b5 f6d8 d2d4 a5a4
  e4f3 d8d7 b5c3 a4b3 a2b3 d7e7 f3d5 e7e8 g1g2 e8d7 d5b5 d7c8 f1c1 a8a1 c1a1 h7h6 c3d1 f8d8 d1b2
  g7g5 b2d3 f7f6 d4d5 c6e5 d3e5 f6e5 a1a7 d8f8`;
const FOURTH_FILE_ROOK = `
  7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 8h6f 4d4e 6f2b 3a2b B*6f B*3c 6f3c 2a3c 7i6h
  B*6e 7f7e 4e4f 8i7g 6e4g+ B*5f 4g1d 1g1f 3d3e 1f1e 1d2d 4h5i 4f4g+ 4i3i P*4f 7e7d 3c4e`;
const DOUBLE_WING = `
  2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2e 6a6b 7g7f 3c3d 8h2b 3a2b B*8h B*3c 8h3c
  2a3c B*1e B*4d 7i8h 1c1d 8i7g 1d1e 2e2h B*5d 4g4f 4d5e 4i5h 5e4f 2h4h 4f6d P*4d 5a5b 5g5f 5d2g+
  5i6i 2g5d 6g6f 5d7f 5h6g 7f5d 4d4c 3b4c P*7f 3c4e 3i3h 8e8f 6f6e P*4g 4h5h 6d4f 3h4g 4f2d P*4f
  6c6d 6e6d 8b8d 5f5e 5d7b 4f4e 8d6d P*6e 8f8g+ 6e6d 8g7h 6i7h 5b4b 4g5f 5c5d 7h8i P*8g 8h8g G*7i
  8i9h 4b3a`;
const CENTRAL_ROOK = `
  5g5f 8c8d 2h5h 7a6b 4g4f 3c3d 5f5e 6c6d 7g7f 2b4d 5e5d 5a4b 8h4d 4c4d 5d5c+ 6b5c P*5d B*9e 7i6h
  5c6b B*5c 6b5c 5d5c+ 4b3b S*9f 9e6h 5i6h B*6e B*5d 6e5d 5c5d S*4g 5h5g 3b2b B*4c B*5b 5d4d 5b4c
  4d4c B*8c 5g5c+ 8c6e 5c6c P*4h 6c6a 2b1b`;

/** The `position` command after each number of plies. */
const after = (game: string, ...plies: number[]) => plies.map((count) =>
  `position startpos moves ${game.trim().split(/\s+/).slice(0, count).join(' ')}`);

/** Three middlegames and two endgames of each game. */
export const TIMED: Record<Game, string[]> = {
  chess: [...after(SICILIAN, 22, 44), ...after(QUEENS_GAMBIT, 22, 62, 78)],
  shogi: [...after(FOURTH_FILE_ROOK, 20, 36), ...after(DOUBLE_WING, 40, 64, 78)],
};

/** For the twins' profiles, which must not have seen what is timed. */
export const TRAINING: Record<Game, string[]> = {
  chess: after(ENGLISH, 10, 20, 34, 44, 56, 66),
  shogi: after(CENTRAL_ROOK, 8, 16, 24, 32, 40, 46),
};
