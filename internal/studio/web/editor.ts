// The editor of the open spec.

import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { Annotation, Compartment, EditorState, type Line, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { byId } from './dom';
import { call } from './link';
import { continueList, isBlankItem, markerAfter, markerOf, numbering } from './lists';
import { lineOfNote, notes, type Replace } from './notes';

/** Callbacks that other modules set, so that this one need not import them. */
export const hooks = {
  edited: (_fromDisk: boolean): void => undefined,
  /** The pointer or the cursor is on a line, or on none. */
  pointed: (_line: number | null, _byCursor: boolean): void => undefined,
  replace: (() => undefined) as Replace,
};

const fromDisk = Annotation.define<boolean>();
const locking = new Compartment();
const nonce = document.querySelector('script')?.nonce ?? '';
let gherkin = false;

export const view = new EditorView({ parent: byId('editor'), extensions: EditorView.cspNonce.of(nonce) });

export const text = (): string => view.state.doc.toString();
export const cursorLine = (): Line => view.state.doc.lineAt(view.state.selection.main.head);

async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const line = state.doc.lineAt(pos);
  const start = line.from + markerOf(line.text).length;
  if (start === line.from || pos < start || (pos === start && !explicit)) return null;
  const { keep, options } = await call('complete', state.sliceDoc(start, pos)).catch(() => ({ keep: '', options: [] }));
  // In the middle of a quoted name, the whole of it is replaced.
  const rest = state.sliceDoc(start + keep.length, pos).startsWith('"') ? (/^[^"]*"/.exec(state.sliceDoc(pos, line.to))?.[0] ?? '') : '';
  const to = pos + (state.sliceDoc(pos, line.to).split('"').length % 2 === 0 ? rest.length : 0);
  return { from: start + keep.length, to, options: options.map(label => ({ label })), filter: false };
}

export function stateFor(doc: string): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      EditorView.cspNonce.of(nonce), EditorView.lineWrapping, locking.of([]), history(), numbering,
      EditorView.contentAttributes.of({ 'aria-label': 'Spec' }),
      lineNumbers(), notes((line, step) => hooks.replace(line, step)),
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      keymap.of([{ key: 'Enter', run: continueList }, { key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(update => {
        if (update.docChanged) hooks.edited(update.transactions.every(tr => tr.annotation(fromDisk)));
        if (update.selectionSet && !update.docChanged && update.view.hasFocus) hooks.pointed(cursorLine().number, true);
      }),
    ],
  });
}

export function present(name: string, state: EditorState): void {
  gherkin = name.endsWith('.feature');
  view.setState(state);
}

export function lock(on: boolean): void {
  view.dispatch({ effects: locking.reconfigure(EditorState.readOnly.of(on)) });
}

/** Loads the file's new text. Only the part that differs changes, so the cursor stays, and Undo brings the old text back. */
export function adopt(next: string): void {
  const was = text();
  let [from, end] = [0, 0];
  while (from < was.length && was[from] === next[from]) from++;
  while (end < Math.min(was.length, next.length) - from && was.at(-1 - end) === next.at(-1 - end)) end++;
  if (was !== next) view.dispatch({ changes: { from, to: was.length - end, insert: next.slice(from, next.length - end) }, annotations: fromDisk.of(true) });
}

export function goTo(line: number): void {
  const { to } = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: 'center' }) });
}

export function reveal(line: number): void {
  if (line <= view.state.doc.lines) view.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.line(line).to, { yMargin: 180 }) });
}

export function replaceStep(number: number, step: string): void {
  const line = view.state.doc.line(number);
  const from = line.from + markerOf(line.text).length;
  view.dispatch({ changes: { from, to: line.to, insert: step }, selection: { anchor: from + step.length }, userEvent: 'input.complete' });
}

/** The line that new steps follow: the cursor's or, from an empty one, the step above it. An empty step is taken out. */
export function openingAtCursor(): number {
  const { doc } = view.state;
  let { number, from, to, text: own } = cursorLine();
  if (isBlankItem(own) && number > 1) {
    view.dispatch({ changes: { from: from - 1, to }, userEvent: 'delete' });
    return number - 1;
  }
  let above = number;
  while (above > 1 && !doc.line(above).text.trim()) above--;
  if (markerOf(doc.line(above).text)) number = above;
  else if (!own.trim()) return Math.min(above + 1, number);
  // A step may be wrapped over several lines.
  while (number < doc.lines && /^\s+\S/.test(doc.line(number + 1).text) && !markerOf(doc.line(number + 1).text) && !gherkin) number++;
  return number;
}

/** Writes steps after a line. They overwrite the next `replaced` lines, which an earlier call wrote. */
export function writeSteps(after: number, replaced: number, steps: string[]): void {
  const { doc } = view.state;
  let model = after;
  while (model > 1 && /^\s+\S/.test(doc.line(model).text) && !markerOf(doc.line(model).text) && !gherkin) model--;
  const marker = markerAfter(doc.line(model).text, gherkin);
  const changes = { from: doc.line(after).to, to: doc.line(after + replaced).to, insert: steps.map(step => `\n${marker}${step}`).join('') };
  view.dispatch({ changes, selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true, annotations: Transaction.userEvent.of('input.steps') });
}

byId('editor').addEventListener('mousemove', event => {
  const note = (event.target as Element).closest('.beneath');
  if (note) return hooks.pointed(lineOfNote(view, note), false);
  const block = view.lineBlockAtHeight(event.clientY - view.documentTop);
  hooks.pointed(event.clientY - view.documentTop > block.bottom ? null : view.state.doc.lineAt(block.from).number, false);
});
byId('editor').addEventListener('mouseleave', () => hooks.pointed(null, false));
