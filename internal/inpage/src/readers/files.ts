// Deciding a check of what a downloaded file holds. The adapter only gives its bytes.

import { excerpt, oneLine, ROW_BREAK, textMatches } from '../compare/text';
import { fail, type Outcome, PASS, type Situation, wait } from '../engine/situation';
import type { Check, SavedFile } from '../protocol';
import type { Reader } from './reader';

/** The file as text, or null if it is none. */
function decoded(base64: string): string | null {
  const binary = atob(base64);
  const bytes = Uint8Array.from(binary, char => char.charCodeAt(0));
  const wide = binary.startsWith('\xff\xfe') ? 'utf-16le' : binary.startsWith('\xfe\xff') ? 'utf-16be' : '';
  if (!wide && (binary.includes('\0') || binary.startsWith('%PDF'))) return null;
  try {
    return new TextDecoder(wide || 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A table's cells without their quotes, and kept apart: in 7,19.99 the comma is no part of a number. */
function cellsOf(text: string): string {
  const heading = text.split('\n', 1)[0].replace(/"[^"]*"/g, '');
  const [separator] = [',', ';', '\t'].sort((a, b) => heading.split(b).length - heading.split(a).length);
  const cells = text.matchAll(new RegExp(`"((?:[^"]+|"")*)"?|[^${separator}\\r\\n]+`, 'g'));
  return [...cells].map(([plain, quoted]) => quoted?.replaceAll('""', '"') ?? plain).join(ROW_BREAK);
}

function formsOf(name: string, text: string, { op }: Check): string[] {
  if (op !== 'contains') return [text];
  const lines = text.replace(/\r?\n/g, ROW_BREAK);
  return /\.[ct]sv$/i.test(name) ? [lines, cellsOf(text)] : [lines];
}

/** The last action's downloads or, if a check has named one of them, that one. */
function meant(s: Situation): SavedFile[] {
  const fresh = s.question.world.files ?? [];
  const named = fresh.filter(file => file.index === s.memory.claimed?.at(-1));
  return named.length ? named : fresh;
}

function decide(s: Situation, check: Check): Outcome {
  const { expected = '', world } = s.question;
  const files = meant(s).map(({ name, base64 }) => ({ name, text: base64 == null ? null : decoded(base64) }));
  if (!files.length) {
    const older = { observed: 'only a download from before it', hint: 'Check a file straight after the step that downloads it.' };
    return wait('app', 'the last action downloaded no file', world.downloads?.length ? older : {});
  }
  const unread = files.find(({ text }) => text === null);
  if (unread) return fail('ambiguous', `darn cannot read ${unread.name}: it reads text and CSV files of up to 5 MB`);
  const matches = files.some(({ name, text }) => textMatches(check, expected, ...formsOf(name, text ?? '', check)));
  if (s.question.ask === 'read') return { ...PASS, value: oneLine(files[0].text ?? '') };
  if (matches !== !!check.not) return PASS;
  return wait('app', `the text of ${files[0].name} is not as expected`, { expected, observed: excerpt(files[0].text ?? '', expected) || 'an empty file' });
}

export const downloadText: Reader = { apart: decide };
