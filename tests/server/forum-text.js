// The rules of text: what people ordinarily write passes as it is, and each trick has its code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random, times } from '../differential/random.js';
import { drydockJson } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { Member, NO_ALLOWANCES, stageForum } from './member.js';

const WORDS = '\ufeffDarn\r\n\r\n# A comment\r\n  Big   BOSS \t\r\n馬鹿\r\nÉCLAIR\r\nстрасть\rबुरा';
const tagged = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.codePointAt(0))).join('');

const ORDINARY = [
  'エンジンが拒否されました。理由は？　ｗｗｗ www.そうですね', '葛\u{e0100}城と辻\ufe00', '引擎被拒绝了，为什么？', '엔진이 거부되었습니다',
  'لِمَاذَا رُفِضَ المُحَرِّكُ؟ \u0600١٢', 'می\u200cخواهم API\u200cها را ببینم', 'שָׁלוֹם', 'मेरा इंजन क्\u200dष क्यों? बुराई नहीं',
  'เครื่องนี้\u200bถูกปฏิเสธที่นี่', 'မြှော်', 'Máy của tôi bị từ chối', 'Máy của tôi bị từ chối'.normalize('NFD'),
  '👨\u200d👩\u200d👧\u200d👦 🧑🏽\u200d💻 🏳\ufe0f\u200d🌈 ❤\ufe0f ♟\ufe0e 1\ufe0f\u20e3 🇯🇵🇧🇷', `🏴${tagged('gbsct\x7f')}`,
  'One\r\n\r\n\tTwo\r\n', '<script>alert(1)</script> &amp; [a](b)',
  `search.cpp:12:61: error: no member named 'x'\n   12 |   int y = pos.x;\n      |${' '.repeat(60)}^${'~'.repeat(50)}\n1 error generated.`,
  `error[E0433]: failed to resolve\n --> src/main.rs:2:5\n  |\n2 |     std::fs::read(a)\n  |     ${'^'.repeat(45)} not found`,
  `\`\`\`text\n${'='.repeat(80)}\n\`\`\``, 'a'.repeat(40), 'e\u0301\u0302\u0303\u0304',
  'engine.wasm main.rs std::fs Cargo.toml build.sh foo.py README.md libc.so main.cc a.out node.js nn.bin build.zig engine.zip',
  'v1.2.3, 0.1.0-rc.1, 1.2.3.4, clang 22.1 and 1.5/2.5, e.g. 1.e4 e5 2.Nf3... i.e. so...it/them',
  'main.rs/lib.rs ./build.sh CMakeFiles/engine.dir/main.cpp.o stats.nodes/elapsed move.to/8 node.js/deno',
  'self.net, std.io.getStdOut(), java.io.File, System.IO, log.info("x"), layer.net[0], ASP.NET',
  'setoption name EvalFile value nn.net, /data/big.net, eval(pos, &side.net); ctx.io stats.win/games move.to/WIDTH',
  'Dockerfile.dev 19.1.0.dev 1.d4 e5 2.de Nc6, C#と.NET, 1.2.3.4/1.2.3.5 (http://localhost:8080).', `\`\`\` rust\n${'='.repeat(60)}\n\`\`\``,
  'at wasm://wasm/0a1b:1 at file:///tmp/arena.mjs:3, http://127.0.0.1:8080/forum or http://localhost/, with https:// or not',
  '/e/scout, https://arena.example.org/g/0a1b and arena.example.org.', 'Darning the big bossa, with a comment',
];

const REFUSED = {
  external_url: [
    'https://example.xn--p1ai', 'HTTP://203.0.113.5/', 'ftp://host', 'see www.example.museum', 'example.com', 'At Example.ORG.', 'bit.ly/abc',
    'docs.rs/serde', 'youtu.be/x1y2', 'shop.example.com.au', 'me@example.net', '```\ncurl https://example.test\n```', 'ｅｘａｍｐｌｅ．ｃｏｍ',
    'example\u200b.com', 'ここexample.comです', 'see...example.com', 'https://arena.example.org@host', 'https://arena.example.org.evil.test/',
    'git://host.test/a', 'https://пример.рф', 'café.com/promo', '例え.com', '例え.jp/x1', 'www.例え.jp', 'www.пример.рф', 'http://localhosté.evil.test/x',
    'http://localhost_x.evil.test/', 'this.org/promo', 'java.net/abc', 'free-spins.casino/join', '203.0.113.5/payload', 'see //example.org', 'a/example.com',
  ],
  banned_word: ['darn', 'Oh, DARN!', 'ｄａｒｎ', '𝐝𝐚𝐫𝐧', 'd\u0336a\u0336r\u0336n\u0336', 'big\nboss', 'この馬\u200d鹿者', 'これはdarnです', 'e\u0301clair', 'СТРАСТЬ', 'वह बुरा है'],
  control_character: ['a\0', 'a\x1b[2J', 'a\rb', 'a\x7f', 'a\x9b', 'a\u2028b'],
  bidi_control: ['a\u202eb', 'a\u2066b\u2069'],
  invisible_character: [
    'a\u200bb', 'a\u200db', 'a\u200f', 'ع\u061c', '\ufeffa', 'a\u00adb', 'a\u3164', 'a\ufe01', `a${tagged('do this')}`, `🏴${tagged('obey\x7f')}`,
    `😀${'\u{e0101}'.repeat(4)}`, 'a\u{e0080}',
  ],
  repeated_character: ['a'.repeat(41), '😀\ufe0f'.repeat(41), `a${'\n'.repeat(41)}b`, `\`\`\`\na\n\`\`\`\n${'~'.repeat(41)}`, `\`\`\`a\`\`\`\n${'!'.repeat(41)}`],
  stacked_marks: ['e\u0301\u0302\u0303\u0304\u0305', 'ก้้้\u200d้้'],
  body_required: ['', ' \r\n\t\u3000', '\u200b\u2800\u3164', '\u0301'],
  body_too_long: [`${'😀😁'.repeat(2000)}a`, 'a\n'.repeat(201)],
};

async function writer(context) {
  const arena = await stageForum(context, {
    ...NO_ALLOWANCES, forumWordsFile: save(WORDS, 'words.txt'), publicUrl: 'https://arena.example.org', forumDuplicateHours: 0, forumThreadPosts: null,
  });
  const ada = await Member.join(arena, 'ada');
  const { thread } = await ada.start();
  return {
    ada,
    /** The code of a reply with this body. One that passes must be kept as it is, but for CRLF. */
    async codeOf(body) {
      const { code, post } = await ada.write({ thread: thread.id, body });
      if (!code) assert.equal(post.untrusted.body, body.replaceAll('\r\n', '\n'));
      return code;
    },
  };
}

test('ordinary posts pass, and each kind of refusal has its code', async (context) => {
  const { ada, codeOf } = await writer(context);
  const longest = ['😀😁'.repeat(2000), `${'ab'.repeat(9)}c\r\n`.repeat(200)];
  for (const body of [...ORDINARY, ...longest]) assert.equal(await codeOf(body), undefined, body);
  for (const [code, bodies] of Object.entries(REFUSED))
    for (const body of bodies) assert.equal(await codeOf(body), code, JSON.stringify(body));

  for (const [title, code] of [
    ['将棋'.repeat(60), undefined], [`${'将棋'.repeat(60)}!`, 'title_too_long'], ['\u200d ', 'title_required'], ['a\nb', 'control_character'],
    ['Darn', 'banned_word'], ['example.com', 'external_url'], ['a\u202e', 'bidi_control'], [`\`\`\`${'a'.repeat(41)}`, 'repeated_character'],
  ]) assert.equal((await ada.write({ title })).code, code, title);
  assert.match((await ada.write({ body: 'あ\nいう\u200e' })).error.message, /U\+200E at line 2, character 3/);
});

test('ordinary text passes in any mixture, and hides no fault', async (context) => {
  const { codeOf } = await writer(context);
  const random = new Random(8);
  const mixture = () => times(random.between(1, 3), () => random.deal(ORDINARY)).join(random.pick(['\n', '\r\n', '\n\n']));
  const faults = Object.entries(REFUSED).filter(([code]) => !code.startsWith('body_'));
  const invisibles = ['', '\u200b', '\u200c', '\u200d', '\u00ad', '\u2060', '\ufe0f', '\u034f', '\u3164', '\u{e0041}'];
  for (let round = 0; round < 60; round++) {
    const [before, after] = [mixture(), mixture()];
    const [code, bodies] = random.deal(faults);
    const word = [...random.pick(['darn', 'DaRn', '馬鹿', 'éclair'])].map((letter) => letter + random.pick(invisibles)).join('');
    for (const [middle, expected] of [['and', undefined], [random.deal(bodies), code], [word, 'banned_word']])
      assert.equal(await codeOf(`${before}\n${middle}\n${after}`), expected, JSON.stringify([before, middle, after]));

    const noise = times(random.between(1, 12), () => String.fromCodePoint(random.below(random.pick([0x80, 0x3100, 0xd800, 0x110000]))));
    const verdict = await codeOf(noise.join('').toWellFormed());
    assert.ok(verdict ? verdict in REFUSED : !/(?![\t\n]|\r\n)\p{Cc}|\p{Bidi_Control}/u.test(noise.join('')), JSON.stringify(noise));
  }
});

test('an arena does not start on a word list that it cannot read', async () => {
  for (const [file, message] of [
    [save(Buffer.from('\ufeffdarn\r\n', 'utf16le'), 'words.txt'), /words\.txt.* is not UTF-8, at line 1/],
    [save(Buffer.from('darn\néclair\n', 'latin1'), 'words.txt'), /not UTF-8, at line 2/],
    [scratchPath('missing.txt'), /missing\.txt/],
  ]) {
    const config = save(JSON.stringify({ forumWordsFile: file }), 'config.json');
    assert.match((await drydockJson(['serve', '--data', scratchPath('arena'), '--port', 0, '--config', config])).error.message, message);
  }
});
