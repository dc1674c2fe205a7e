// /join: checks an engine, and registers it.
import { get } from '../api/client.ts';
import type { GameKind, Status } from '../api/types.ts';
import { type Identity, KeyPanel } from '../author/key-panel.ts';
import { Progress } from '../pow/progress.ts';
import { chosenGame } from '../ui/address.ts';
import { arenaNotices } from '../ui/arena-notices.ts';
import { fill, find, h } from '../ui/dom.ts';
import { EnginePicker, type PickedEngine } from '../ui/engine-picker.ts';
import { count } from '../ui/format.ts';
import { onSubmit } from '../ui/forms.ts';
import { notice } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { Authorship, nameInput } from './fields.ts';
import './join.css';
import { onlyGameOf } from './protocol.ts';
import { check, type Papers, register } from './registration.ts';
import { welcome } from './welcome.ts';

const form = find<HTMLFormElement>('form');
const verdict = find('#verdict');
const picker = new EnginePicker(() => void (following = followEngine()));
const authorship = new Authorship();
let following = Promise.resolve();
let picks = 0;
let likely: GameKind | undefined;
let hasChosenGame = false;
let identity: Identity | null = null;

const keyPanel = new KeyPanel(find('#key'), find('#key-news'), {
  purpose:
    'A key is optional. It gathers your engines on one page, lets a new version replace an old one, and can earn the Verified mark.',
  withoutHttps: 'You can still check an engine here, and register it unsigned.',
  nameInput,
  onChange: (changed) => {
    identity = changed;
    authorship.setAuthor(changed ? (changed.author?.name ?? null) : undefined);
  },
});

const fieldsOf = () =>
  Object.fromEntries(
    [...new FormData(form)].flatMap(([name, value]) => (typeof value === 'string' ? [[name, value.trim()]] : [])),
  );

function pickedEngine(): PickedEngine | null {
  if (picker.engine) return picker.engine;
  fill(verdict, notice('bad', 'There is no module yet', 'Choose a file whose name ends in .wasm.'));
  picker.focus();
  return null;
}

async function runCheck(): Promise<void> {
  const engine = pickedEngine();
  if (!engine) return;
  const waiting = h('p', { class: 'muted' }, 'Checking…');
  fill(verdict, waiting);
  const answer = await check(engine).then(
    ({ rawSha256, files, checksLeftToday }) =>
      notice(
        'good',
        'It is admitted',
        h(
          'p',
          { class: 'small' },
          'SHA-256 ',
          h('code', {}, rawSha256),
          files.length > 0 && `, with ${count(files.length, 'data file')}`,
        ),
        checksLeftToday !== null &&
          h('p', { class: 'small muted' }, `Your network has ${count(checksLeftToday, 'check')} left today.`),
      ),
    (error: unknown) => refusal('It did not pass the check', error),
  );
  // Other files may have been chosen meanwhile.
  if (waiting.isConnected) fill(verdict, answer);
}

async function runRegistration(): Promise<void> {
  const engine = pickedEngine();
  if (!engine) return;
  await Progress.of(find('#progress'), 'Registering', 'It was not registered', async (progress) => {
    progress.report('Trying its handshake');
    await following;
    const fields = fieldsOf();
    const key = fields.signed ? identity?.key : undefined;
    const registration = await register(engine, fields as unknown as Papers, key, progress);
    find('h2', fill(find('#entry'), welcome(registration))).focus();
    if (key) keyPanel.refresh();
  });
}

function followChoices(): void {
  const { game, license } = fieldsOf();
  find('#contact').hidden = find<HTMLInputElement>('[name=contact]').disabled = license === 'private';
  authorship.setGame(game as GameKind);
  fill(
    find('#game-news'),
    likely &&
      likely !== game &&
      notice(
        'warning',
        `It answers only as a ${likely} engine`,
        'In the wrong game it falls at the gate, and its name is spent.',
      ),
  );
}

function chooseGame(game: GameKind): void {
  find<HTMLInputElement>(`[name=game][value=${game}]`).checked = true;
}

async function followEngine(): Promise<void> {
  fill(verdict);
  const own = ++picks;
  likely = undefined;
  followChoices();
  const found = picker.engine ? await onlyGameOf(picker.engine) : undefined;
  if (own !== picks) return;
  likely = found;
  if (likely && !hasChosenGame) chooseGame(likely);
  followChoices();
}

fill(find('#picker'), picker.element);
fill(find('#authorship'), authorship.element);
chooseGame(chosenGame());
for (const control of form.querySelectorAll('[name=game], [name=license]'))
  control.addEventListener('change', followChoices);
find('[role=radiogroup]', form).addEventListener('change', () => (hasChosenGame = true));
find('#check').addEventListener('click', () => void runCheck());
onSubmit(form, runRegistration);

followChoices();
keyPanel.refresh();
get<Status>('/api/status').then(
  (status) => {
    fill(find('#notices'), arenaNotices(status));
    fill(find('#operators'), 'For a lost key, or anything else private, ask the operators: ', status.operatorContact);
    find('#operators').hidden = !status.operatorContact;
  },
  (error: unknown) => fill(find('#notices'), refusal('Could not reach the arena', error)),
);
