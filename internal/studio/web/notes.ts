// What the editor shows beside and beneath each line: how it is read, and what became of it.

import { type EditorState, type Extension, type Line, type Range, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, MatchDecorator, ViewPlugin, WidgetType } from '@codemirror/view';
import { button, facts, inWords, make, sentence } from './dom';
import { markerOf } from './lists';
import type { Explained, Failure, LineState, Reading } from './protocol';

export const setReading = StateEffect.define<Reading>();

/** Puts a suggestion in place of a line's step. */
export type Replace = (line: number, step: string) => unknown;

function failureOf(failure: Failure, take: (step: string) => unknown): HTMLElement {
  const suggestions = failure.suggestions ?? [];
  return make('div', 'failure', make('b', '', sentence(failure.message)), facts(
    ['In', failure.step], ['Expected', failure.expected, 'code now'], ['Observed', failure.observed, 'code was'], ['Reworded as?', failure.proposal, 'code'],
    ['Nearest', suggestions.length ? [] : failure.candidates?.map(text => text.replace(/ \[\w{6}\]$/, ''))], ['Response', failure.response, 'code'], ['Page says', failure.messages],
    ['Network', failure.failed_requests, 'code'], ['Console', failure.console_errors, 'code'], ['Hint', suggestions.length ? '' : failure.hint],
  ), suggestions.length > 0 && make('p', 'choices', 'Try ', ...suggestions.map(step => button('', step, () => take(step)))));
}

/** Places a note under a line. It is attached to the start of the next line: at the end of its own, CodeMirror would drop the line break during typing. */
function beneath(doc: Text, line: Line, widget: WidgetType): Range<Decoration> {
  const last = line.number === doc.lines;
  return Decoration.widget({ widget, block: true, side: last ? 1 : -1 }).range(last ? line.to : line.to + 1);
}

export const lineOfNote = (view: EditorView, note: Element): number => view.state.doc.lineAt(Math.max(view.posAtDOM(note) - 1, 0)).number;

class Note extends WidgetType {
  constructor(readonly read: Explained | undefined, readonly stands: LineState | undefined, readonly indent: number, readonly replace: Replace) {
    super();
  }

  private get key(): string {
    const { read, stands } = this;
    return JSON.stringify([read?.reading, read?.error, read?.hint, stands?.notes, stands?.heals, stands?.failure, this.indent]);
  }

  override eq(other: Note): boolean {
    return this.key === other.key;
  }

  toDOM(view: EditorView): HTMLElement {
    const { read, stands } = this;
    const heals = (stands?.heals ?? []).map(heal => `Healed: ${heal.old_name || heal.old_locator} is now ${heal.new_name && heal.new_name !== heal.old_name ? heal.new_name : `found by ${heal.new_locator}`}`);
    const note: HTMLElement = make('div', 'beneath', make('div', 'said',
      read?.error ? make('p', 'error', inWords({ message: read.error, hint: read.hint })) : make('p', 'reading', read?.reading),
      ...(stands?.notes ?? []).map(text => make('p', 'reading', `– ${text}`)), ...heals.map(text => make('p', 'heal', text)),
      stands?.failure && !read?.error && failureOf(stands.failure, step => this.replace(lineOfNote(view, note), step))));
    note.style.paddingLeft = `calc(${this.indent}ch + 6px)`;
    return note;
  }
}

class Sign extends GutterMarker {
  constructor(readonly status: string) {
    super();
  }

  override eq(other: Sign): boolean {
    return this.status === other.status;
  }

  override toDOM(): Node {
    return Object.assign(make('span', `sign ${this.status}`), { title: this.status });
  }
}

interface Shown {
  decorations: DecorationSet;
  signs: RangeSet<Sign>;
}

function show({ doc }: EditorState, { lines, standing }: Reading, replace: Replace): Shown {
  const [reads, states] = [new Map(lines.map(one => [one.line, one])), new Map(standing?.lines.map(one => [one.line, one]))];
  const [decorations, signs]: [Range<Decoration>[], Range<Sign>[]] = [[], []];
  for (const number of new Set([...reads.keys(), ...states.keys()])) {
    if (number < 1 || number > doc.lines) continue;
    const [line, read, stands] = [doc.line(number), reads.get(number), states.get(number)];
    const status = read?.error && stands?.status !== 'failed' ? 'refused' : stands?.status;
    if (status) signs.push(new Sign(status).range(line.from)), decorations.push(Decoration.line({ class: `is-${status}` }).range(line.from));
    // If the reading only repeats the step, show a small label and no note.
    const plain = read?.reading === read?.step && !read?.error;
    if (read && plain) decorations.push(Decoration.line({ class: 'as-written' }).range(line.from));
    if (plain && !stands?.failure && !stands?.notes && !stands?.heals) continue;
    decorations.push(beneath(doc, line, new Note(plain ? undefined : read, stands, markerOf(line.text).length, replace)));
  }
  return { decorations: Decoration.set(decorations, true), signs: RangeSet.of(signs, true) };
}

/** Until a new reading comes, each note stays with the line that it was on. */
function moved({ decorations, signs }: Shown, { doc }: EditorState, map: (at: number) => number): Shown {
  const kept: Range<Decoration>[] = [];
  decorations.between(0, Infinity, (from, _, value) => {
    const { widget, side } = value.spec as { widget?: WidgetType; side?: number };
    const line = doc.lineAt(map(side === -1 ? from - 1 : from));
    kept.push(widget ? beneath(doc, line, widget) : value.range(line.from));
  });
  const keptSigns: Range<Sign>[] = [];
  signs.between(0, Infinity, (from, _, value) => void keptSigns.push(value.range(doc.lineAt(map(from)).from)));
  return { decorations: Decoration.set(kept, true), signs: RangeSet.of(keptSigns, true) };
}

const TOKENS = /(^#.*|^\s*(?:Feature|Background|Scenario[\w ]*|Examples):.*)|(^\s*(?:\d+[.)]|[-*+]|Given|When|Then|And|But)(?= ))|(\$?\{[\w.-]+\})|"[^"]*"/g;
const colours = new MatchDecorator({ regexp: TOKENS, decoration: ([, heading, marker, value]) => Decoration.mark({ class: heading ? 'heading' : marker ? 'marker' : value ? 'value' : 'quoted' }) });

export function notes(replace: Replace): Extension {
  const field = StateField.define<Shown>({
    create: () => ({ decorations: Decoration.none, signs: RangeSet.empty }),
    update(shown, tr) {
      const reading = tr.effects.findLast(effect => effect.is(setReading));
      if (reading) return show(tr.state, reading.value as Reading, replace);
      return tr.docChanged ? moved(shown, tr.state, at => tr.changes.mapPos(at, -1)) : shown;
    },
    provide: own => EditorView.decorations.from(own, shown => shown.decorations),
  });
  const colouring = ViewPlugin.define(view => ({
    found: colours.createDeco(view),
    update(update) {
      this.found = colours.updateDeco(update, this.found);
    },
  }), { decorations: plugin => plugin.found });
  return [field, colouring, gutter({ class: 'signs', markers: view => view.state.field(field).signs })];
}
