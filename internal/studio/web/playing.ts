// Running and recording the open spec, and what ties its lines to the live page.

import * as file from './document';
import { attempt, button, byId, latest, make, onClick, redraw, tell } from './dom';
import * as editor from './editor';
import { call, isConnected, on, state } from './link';
import type { Goal, Standing, Words } from './protocol';
import * as screen from './screen';

/** Where this page's recording is being written: after a line, with this many lines so far. */
let writing: { after: number; lines: string[] } | null = null;
let [played, pointedAt, followed] = [0, '', ''];

const count = (n: number): string => `${n} ${n === 1 ? 'step' : 'steps'}`;
const stoppedAt = (standing: Standing | null): Standing['lines'][number] | undefined => standing?.lines.find(line => /failed|blocked|next|running/.test(line.status));

export async function play(goal: Goal): Promise<void> {
  if (state.mode === 'playing' && goal === 'end') return call('pause', {});
  if (state.mode !== 'idle' || !file.name) return;
  await file.save();
  tell('');
  screen.unpin();
  await call('play', { name: file.name, line: editor.cursorLine().number, goal });
}

function write(lines: string[]): void {
  if (!writing || lines.join('\n') === writing.lines.join('\n')) return;
  editor.writeSteps(writing.after, writing.lines.length, lines);
  writing.lines = lines;
}

export async function record(): Promise<void> {
  if (state.mode === 'recording') return call('stop', {});
  if (state.mode !== 'idle' || !file.name || writing) return;
  writing = { after: editor.openingAtCursor(), lines: [] };
  file.hold(true);
  tell('');
  screen.unpin();
  try {
    await file.save();
    write(await call('record', { name: file.name, line: writing.after }));
  } finally {
    writing = null;
    file.hold(false);
  }
  await file.save();
}

/** The status bar's CSS class and its sentence. */
function summary(): [string, string] {
  const { standing, lines } = file.reading;
  const [stop, refused] = [stoppedAt(standing), lines.filter(line => line.error).length];
  if (state.mode === 'recording') return ['recorded', 'Recording. Use the page, and its steps appear here.'];
  if (state.mode !== 'idle') return ['running', `${state.doing}${stop && state.doing === 'Running' ? ` line ${stop.line}` : ''}…`];
  if (stop?.failure) return ['failed', `Line ${stop.line} failed. Edit it, or mend the app, and continue.`];
  if (refused) return ['refused', `${refused === 1 ? '1 line is' : `${refused} lines are`} not understood.`];
  if (!standing) return ['skipped', lines.length ? 'Run starts the scenario at the cursor.' : 'Write steps as a numbered list under a ## heading, or record them.'];
  if (standing.stale) return ['flaky', 'A step that has run was changed, so the scenario will start again.'];
  if (stop) return ['next', `Paused before line ${stop.line}, after ${standing.done} of ${count(standing.total)}.`];
  if (standing.lines.some(line => line.status === 'recorded')) return ['flaky', 'Recorded. Run replays the scenario from its start.'];
  if (standing.by_hand) return ['flaky', 'The steps are done, and the page was also used by hand. Run replays them alone.'];
  const healed = standing.lines.some(line => line.status === 'healed');
  return [healed ? 'healed' : 'passed', `${standing.scenario}: ${count(standing.total)} passed${healed ? ', with healing' : ''}.`];
}

function showControls(): void {
  const [mode, stop] = [isConnected() ? state.mode : 'lost', stoppedAt(file.reading.standing)];
  const enable = (id: string, enabled: boolean): unknown => (byId<HTMLButtonElement>(id).disabled = !enabled);
  byId('run').textContent = mode === 'playing' ? 'Pause' : stop && mode === 'idle' ? 'Continue' : 'Run';
  byId('record').textContent = mode === 'recording' ? 'Finish' : 'Record';
  byId('record').classList.toggle('on', mode === 'recording');
  enable('run', mode === 'idle' || mode === 'playing');
  for (const id of ['step', 'to-line']) enable(id, mode === 'idle');
  enable('record', mode === 'idle' || mode === 'recording');
  enable('stop', mode === 'playing' || mode === 'checking' || (mode === 'idle' && Boolean(state.page)));
  const [tone, words] = summary();
  redraw(byId('summary'), [tone, words], () => [make('span', `sign ${tone}`), words]);
}

/** Keeps the step that is running in sight, and marks what a failure is about. */
function follow(): void {
  const stop = stoppedAt(file.reading.standing);
  const key = `${played} ${stop?.status}`;
  if (key === followed || !stop || writing) return;
  followed = key;
  editor.reveal(stop.line);
  screen.mark(stop.failure?.mark);
}

const markStep = latest<[string, boolean]>(async ([step, show]) => {
  const found = step ? await call('find', { step, show }) : null;
  if (step === pointedAt) screen.mark(found);
});

function point(line: number | null, byCursor: boolean): void {
  const step = file.reading.lines.find(one => one.line === line && !one.error)?.step ?? '';
  if (step !== pointedAt && state.page && state.mode === 'idle') markStep([(pointedAt = step), byCursor]);
}

function insert(step: string): void {
  editor.writeSteps(editor.openingAtCursor(), 0, [step]);
  screen.unpin();
  editor.view.focus();
}

function showWords(words: Words | null, picked: boolean): void {
  const lines = words?.lines ?? [];
  pointedAt = '';
  redraw(byId('words'), [lines, picked], () => !lines.length ? [] : picked && file.name
    ? [make('h2', '', 'Add a step at the cursor'), ...lines.map(step => button('', step, () => insert(step))), button('quiet', 'Cancel', screen.unpin)]
    : [make('h2', '', 'Words for this element'), ...lines.map(step => make('code', '', step))]);
  if (picked) byId('words').querySelector('button')?.focus();
}

function showRecording(): void {
  const offers = state.recording?.offers ?? [];
  [byId('recorder').hidden, byId('pointer').hidden] = [state.mode !== 'recording', state.mode === 'recording' || !state.page];
  redraw(byId('offers'), offers, () => offers.map(offer => button('', offer, () => call('check', offer))));
  if (state.recording) write(state.recording.lines);
}

editor.hooks.pointed = point;
editor.hooks.replace = (line, step) => {
  if (state.mode !== 'idle') return undefined;
  editor.replaceStep(line, step);
  return play('end');
};
screen.hooks.words = showWords;
file.watchers.push(showControls, follow, () => editor.view.hasFocus && !stoppedAt(file.reading.standing)?.failure && point(editor.cursorLine().number, false));

let was = 'idle';
on('state', () => {
  if (state.played !== played) {
    [played, pointedAt] = [state.played, ''];
    screen.mark(null);
    file.reread();
  }
  if (writing && state.mode === 'recording' && was !== 'recording') byId('stage').focus(), file.reread();
  was = state.mode;
  showControls();
  showRecording();
});
on('connected', () => state && showControls());

onClick('run', () => play('end'));
onClick('step', () => play('step'));
onClick('to-line', () => play('line'));
onClick('stop', () => call('stop', {}));
onClick('record', record);
onClick('undo', () => call('undo', {}));
byId('own-check').addEventListener('submit', event => {
  const field = byId<HTMLInputElement>('check');
  event.preventDefault();
  attempt(async () => {
    await call('check', field.value);
    field.value = '';
  });
});
