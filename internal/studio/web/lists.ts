// Steps as items of a list: their marks, and their numbers.

import { type ChangeSpec, EditorState, type Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';

const ITEM = /^(\s*)(?:(\d+)([.)])|[-*+])(?: +|$)/;
const KEYWORD = /^(\s*)(?:Given|When|Then|And|But) +/;

/** The start of a step's line, such as "1. " or "Given ", or "" on a line that is not one. */
export const markerOf = (line: string): string => (ITEM.exec(line) ?? KEYWORD.exec(line))?.[0] ?? '';

export const isBlankItem = (line: string): boolean => markerOf(line) !== '' && markerOf(line).trim() === line.trim();

/** The marker for a step after this line. The numbers are put right afterwards. */
export function markerAfter(line: string, gherkin: boolean): string {
  const [item, keyword] = [ITEM.exec(line), KEYWORD.exec(line)];
  if (item) return item[2] ? `${item[1]}${Number(item[2]) + 1}${item[3]} ` : `${item[0].trimEnd()} `;
  if (keyword) return `${keyword[1]}And `;
  return gherkin ? '    * ' : '1. ';
}

/** The changes that renumber the list that a line is in, counting from its first item's number. */
function renumbering(doc: Text, at: number): ChangeSpec[] {
  const indent = ITEM.exec(doc.line(at).text)?.[1];
  const inList = (n: number): boolean => n >= 1 && n <= doc.lines && /^(\s+\S|\s*\d+[.)]( |$))/.test(doc.line(n).text);
  let first = at;
  while (inList(first - 1)) first--;
  const changes: ChangeSpec[] = [];
  for (let n = first, count = 0; inList(n); n++) {
    const [line, item] = [doc.line(n), ITEM.exec(doc.line(n).text)];
    if (!item?.[2] || item[1] !== indent) continue;
    count = count ? count + 1 : Number(item[2]);
    const from = line.from + item[1].length;
    if (String(count) !== item[2]) changes.push({ from, to: from + item[2].length, insert: String(count) });
  }
  return changes;
}

/** Keeps the numbers in order when the person or a recording adds or removes lines. */
export const numbering = EditorState.transactionFilter.of(tr => {
  const edited = ['input', 'delete', 'move'].some(event => tr.isUserEvent(event));
  if (!edited || !tr.docChanged || (tr.newDoc.lines === tr.startState.doc.lines && !tr.isUserEvent('input.steps'))) return tr;
  let at = 0;
  tr.changes.iterChangedRanges((_from, _to, _start, end) => (at = tr.newDoc.lineAt(end).number));
  return [tr, { changes: renumbering(tr.newDoc, at), sequential: true }];
});

/** Enter at the end of a step begins the next one, and on an empty step ends the list. */
export function continueList(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  if (view.state.readOnly || !empty || !markerOf(line.text) || head < line.from + markerOf(line.text).length) return false;
  const changes = isBlankItem(line.text) ? { from: line.from, to: line.to } : { from: head, insert: `\n${markerAfter(line.text, false)}` };
  view.dispatch({ changes, selection: { anchor: changes.from + (changes.insert?.length ?? 0) }, userEvent: 'input', scrollIntoView: true });
  return true;
}
