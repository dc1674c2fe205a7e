// The site's own arithmetic and formats, against independent ones, with no browser.
import assert from 'node:assert/strict';
import { createPublicKey, generateKeyPairSync, hash, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Chess } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { makeSquare, roleToChar } from 'chessops/util';
import { AuthorKey } from '../../web/src/author/key.ts';
import { readPosition } from '../../web/src/board/position.ts';
import { ticks } from '../../web/src/chart/scale.ts';
import { blocksOf } from '../../web/src/forum/text.ts';
import { search } from '../../web/src/pow/search.ts';
import { moveNumber, moverOf } from '../../web/src/viewer/game.ts';
import { Random, times } from '../differential/random.js';

test("the proof of work finds the first counter that Node's SHA-256 does, at every length", () => {
  const random = new Random(1);
  for (let length = 0; length < 200; length++) {
    const challenge = times(length, () => random.pick([...'abcXYZ019.-_é'])).join('');
    const [bits, from] = [random.below(9), Math.max(0, 10 ** random.below(9) - random.below(40))];
    const solves = (counter) => Math.clz32(hash('sha256', `${challenge}:${counter}`, 'buffer').readUInt32BE()) >= bits;
    const expected = times(300, (step) => from + step).find(solves) ?? null;
    assert.equal(search(challenge, bits, from, from + 300), expected, `${challenge} with ${bits} bits from ${from}`);
  }
});

test('a FEN is read as chessops has it, through random games', () => {
  const random = new Random(2);
  for (let game = 0; game < 10; game++) {
    for (const chess = Chess.default(); !chess.isEnd() && chess.fullmoves < 60;) {
      const { pieces, turn } = readPosition('chess', makeFen(chess.toSetup()));
      const sideOf = (colour) => (colour === 'white' ? 'black' : 'white');
      const expected = [...chess.board].map(([square, { color, role }]) => [
        makeSquare(square),
        { side: sideOf(color), role: roleToChar(role).toUpperCase() },
      ]);
      assert.deepEqual([pieces, turn], [new Map(expected), sideOf(chess.turn)]);
      const [from, to] = random.pick(
        [...chess.allDests()].flatMap(([start, ends]) => [...ends].map((end) => [start, end])),
      );
      chess.play({ from, to, promotion: chess.board.pawn.has(from) && (to < 8 || to > 55) ? 'queen' : undefined });
    }
  }
});

test('an SFEN gives promoted pieces, and hands of any size', () => {
  const { pieces, hands, turn } = readPosition('shogi', '+R7k/9/9/9/9/9/9/4+p4/K8 w G2N12Pb3p 90');
  assert.deepEqual(Object.fromEntries(pieces), {
    '9a': { side: 'black', role: '+R' },
    '1a': { side: 'white', role: 'K' },
    '5h': { side: 'white', role: '+P' },
    '9i': { side: 'black', role: 'K' },
  });
  assert.deepEqual(
    [Object.fromEntries(hands.black), Object.fromEntries(hands.white), turn],
    [{ G: 1, N: 2, P: 12 }, { B: 1, P: 3 }, 'white'],
  );
});

test('moves are numbered from a start at which either side is to move', () => {
  const numbered = (turn) => {
    const viewed = { game: 'chess', frames: [{ position: `k7/8/8/8/8/8/8/K7 ${turn} - - 0 1` }] };
    return [1, 2, 3].map((ply) => `${moveNumber(viewed, ply)} ${moverOf(viewed, ply)}`);
  };
  assert.deepEqual(numbered('w'), ['1. black', '1… white', '2. black']);
  assert.deepEqual(numbered('b'), ['1… white', '2. black', '2… white']);
});

test("a post's fences divide prose from code, and no other word is lost", () => {
  const random = new Random(4);
  for (let trial = 0; trial < 300; trial++) {
    const blocks = times(1 + random.below(5), (index) => ({
      isCode: index % 2 === 1,
      text: times(1 + random.below(3), () => random.pick(['a ``` b', '  مرحبا', '``', '<b>', 'c\n\nd'])).join('\n'),
    }));
    const opening = () => random.pick(['```', '```c++', '  ````', '```rust ']);
    const body = blocks.map(({ isCode, text }) => (isCode ? `${opening()}\n${text}\n\`\`\`` : text)).join('\n\n');
    assert.deepEqual(blocksOf(random.below(2) ? body : body.replaceAll('\n', '\r\n')), blocks, body);
  }
  assert.deepEqual(
    blocksOf('```two words\n```a.rs``` fails\n``` rust\nopen').map(({ isCode, text }) => [isCode, text]),
    [
      [false, '```two words\n```a.rs``` fails'],
      [true, 'open'],
    ],
  );
});

test('an axis covers its values in a few even steps', () => {
  const random = new Random(3);
  for (let trial = 0; trial < 500; trial++) {
    const least = random.between(-3000, 3000);
    const most = least + random.below(10 ** random.below(5));
    const marks = ticks([least, most], 4);
    assert.ok(
      marks[0] <= least && marks.at(-1) >= most && marks.length >= 2 && marks.length <= 6,
      `${least} to ${most}: ${marks}`,
    );
  }
});

test('a key file is read as people save it, and a wrong one is named', async () => {
  const pair = () => generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  const jwk = pair();
  const text = JSON.stringify(jwk, null, 2);
  for (const saved of [
    text,
    `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
    JSON.stringify({ ...jwk, x: `${jwk.x}=`, alg: 'EdDSA' }),
  ]) {
    const key = await AuthorKey.fromFile(saved);
    const [x, signature] = (await key.sign(['one', 'two'])).split('.');
    assert.deepEqual([x, JSON.parse(key.file)], [jwk.x, jwk]);
    assert.ok(
      verify(
        null,
        Buffer.from('one\ntwo'),
        createPublicKey({ key: jwk, format: 'jwk' }),
        Buffer.from(signature, 'base64url'),
      ),
    );
  }
  const wrong = [
    ['', /not JSON/],
    ['null', /not an Ed25519/],
    [{ kty: 'RSA' }, /not an Ed25519/],
    [{ ...jwk, d: undefined }, /no private part/],
    [{ ...jwk, x: pair().x }, /does not match/],
    [{ ...jwk, d: 'AAAA' }, /damaged/],
    [Buffer.from(text, 'utf16le').toString(), /UTF-16/],
  ];
  for (const [file, message] of wrong)
    await assert.rejects(AuthorKey.fromFile(typeof file === 'string' ? file : JSON.stringify(file)), message);
});

test('the Japanese spec has every figure and name of the English one, section by section', () => {
  const sectionsOf = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8').split(/^#+ /m);
  const [english, japanese] = ['contract.md', 'contract.ja.md'].map(sectionsOf);
  assert.equal(japanese.length, english.length);
  english.forEach((section, index) => {
    const facts = section.replace(/^```.*/gm, '').match(/`[^`\n]+`|\d+(?:[,.]\d+)*/g) ?? [];
    assert.deepEqual(
      facts.filter((fact) => !japanese[index].includes(fact)),
      [],
      section.split('\n')[0],
    );
  });
});
