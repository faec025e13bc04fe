// Reading the page with axe-core. The check's value is its standard: "WCAG 2.2 AA, serious, except color-contrast".

import type Axe from 'axe-core';

import { addOnOf } from '../addons';
import { ignoredBy } from '../ignoring';
import type { Question } from '../protocol';
import type { Reader, Seen } from './reader';

const VERSIONS = ['2.0', '2.1', '2.2'];
const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];

interface Standard {
  tags: string[];
  /** The least impact that counts. */
  impact: number;
  except: string[];
}

function tagsOf(version: string, level: string): string[] {
  const levels = ['a', 'aa', 'aaa'].slice(0, level.length);
  return VERSIONS.slice(0, VERSIONS.indexOf(version) + 1).flatMap(one => levels.map(letters => `wcag${one.replace(/\.0?/, '')}${letters}`));
}

function standardOf(text: string, known: Set<string>): Standard {
  const standard: Standard = { tags: tagsOf('2.1', 'AA'), impact: 0, except: [] };
  const more: string[] = [];
  for (const part of text.split(',').map(one => one.trim()).filter(Boolean)) {
    const wcag = /^WCAG (2\.[012]) (A{1,3})$/.exec(part);
    if (wcag) standard.tags = tagsOf(wcag[1], wcag[2]);
    else if (part === 'best practices') more.push('best-practice');
    else if (IMPACTS.includes(part)) standard.impact = IMPACTS.indexOf(part);
    else if (part.startsWith('except ')) standard.except.push(...part.split(/ +/).slice(1));
    else throw new Error(`darn: "${part}" is not a level of accessibility that darn knows`);
  }
  const unknown = standard.except.find(rule => !known.has(rule));
  if (unknown) throw new Error(`darn: axe-core has no rule called "${unknown}". A failed check names each rule that it found broken`);
  return { ...standard, tags: [...standard.tags, ...more] };
}

const found = new WeakMap<Node, Axe.Result[]>();

/** Each frame is examined by itself. Rules about a whole page, such as its title, are only for the top one. */
const pageOf = ({ within }: Question): Node => (within ? (document.body ?? document) : document);

async function examine(root: Node, { check, expected = '' }: Question): Promise<void> {
  const axe = addOnOf<typeof Axe>('axe');
  const { tags, impact, except } = standardOf(expected, new Set(axe.getRules().map(rule => rule.ruleId)));
  const exclude = (check?.ignoring ?? []).flatMap(ignoredBy);
  if (exclude.some(el => el.contains(root))) throw new Error('darn: the check leaves out all that it is about');
  const { violations } = await axe.run({ include: [root], exclude }, {
    runOnly: { type: 'tag', values: tags }, rules: Object.fromEntries(except.map(rule => [rule, { enabled: false }])),
    resultTypes: ['violations'], iframes: false, preload: false,
  });
  const rank = (violation: Axe.Result): number => IMPACTS.indexOf(violation.impact ?? 'minor');
  found.set(root, violations.filter(violation => rank(violation) >= impact).sort((a, b) => rank(b) - rank(a)));
}

function violationsIn(root: Node, name = 'the page'): Seen {
  const all = found.get(root);
  if (!all) return { matches: false, observed: '', unsure: `${name} changed while it was examined` };
  const details = all.map(({ id, impact, help, nodes }) =>
    `${id} (${impact}): ${help}. At ${nodes.slice(0, 3).map(node => node.target.flat().join(' ')).join(', ')}${nodes.length > 3 ? ` and ${nodes.length - 3} more` : ''}`);
  return {
    matches: all.length > 0, searched: true, details, observed: all.map(({ id, nodes }) => `${id} × ${nodes.length}`).join(', ') || 'none',
    fault: all.length ? `${name} breaks ${all.length} accessibility rule${all.length > 1 ? 's' : ''}` : `${name} has no accessibility violations`,
  };
}

export const accessibility: Reader = {
  addOn: 'axe',
  async prepare(elements, question) {
    for (const root of question.subject ? elements : [pageOf(question)]) await examine(root, question);
  },
  element: (el, { question }) => violationsIn(el, question.subject?.name),
  page: ({ question }) => violationsIn(pageOf(question)),
  everyFrame: true,
};
