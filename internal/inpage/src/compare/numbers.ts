// Numbers and amounts of money, as the page's locale writes them.

const NUMBER = /(?<sign>(?<![\p{L}\p{N}])[-−–] ?|\((?=\p{Sc}))?(?<before>\p{Sc} ?-?)?(?<digits>\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*)(?<after> ?\p{Sc}(?! ?\d))?/gu;

export interface Amount {
  value: number;
  /** How many decimals were written. */
  decimals: number;
  money: boolean;
}

export function pageLocale(): string {
  const lang = document.documentElement.lang;
  return /^[a-z]{2,3}(-[A-Za-z]{2,4})?$/.test(lang) ? lang : 'en';
}

/** The decimal mark in a number, or '' if it has none. Only a form such as 1,250 is ambiguous, and the page's locale decides that. */
function decimalMark(digits: string): string {
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1) ?? '';
  if (marks.length > 1) return marks[0] === last ? '' : last;
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return last;
  return (1.5).toLocaleString(pageLocale()).includes(last) ? last : '';
}

export function amountsIn(text: string): Amount[] {
  return [...text.matchAll(NUMBER)].map(({ groups = {} }) => {
    const mark = decimalMark(groups.digits);
    const [whole, fraction = ''] = (mark ? groups.digits.split(mark) : [groups.digits]).map(part => part.replace(/\D/g, ''));
    const negative = (groups.sign && !groups.sign.endsWith(' ')) || groups.before?.endsWith('-');
    return { value: Number(`${negative ? '-' : ''}${whole}.${fraction}0`), decimals: fraction.length, money: !!(groups.before ?? groups.after) };
  });
}

/** The one number that a text is about: its only number, or else its only amount of money. */
export function amountIn(text: string): Amount | null {
  const all = amountsIn(text);
  if (!all.length && /^\s*free\s*$/i.test(text)) return { value: 0, decimals: 0, money: true };
  const meant = all.length > 1 ? all.filter(amount => amount.money) : all;
  return meant.length === 1 ? meant[0] : null;
}

/** Works out what is expected: a number, or a sum such as "$48.50 + $4.95 * 2". Operators have a space on each side. */
export function sumOf(expression: string): number {
  const term = (text: string): number => {
    const amount = amountIn(text);
    if (!amount) throw new Error(`darn: "${text.trim()}" is not a number`);
    return amount.value;
  };
  const fold = (text: string, operators: RegExp, value: (part: string) => number): number => {
    const [first, ...rest] = text.split(operators);
    let result = value(first);
    for (let i = 0; i < rest.length; i += 2) {
      const next = value(rest[i + 1]);
      result = { '+': result + next, '-': result - next, '/': result / next }[rest[i]] ?? result * next;
    }
    return result;
  };
  return fold(expression, / ([+-]) /, product => fold(product, / ([*×/]) /, term));
}

/** Sums of decimals are a little off in binary. */
const SLACK = 1e-9;

export function numberMatches(op: string, got: number, wanted: number, slack = SLACK): boolean {
  const order = Math.abs(got - wanted) <= slack ? 0 : Math.sign(got - wanted);
  const holds = { equals: order === 0, at_least: order >= 0, at_most: order <= 0, more_than: order > 0, less_than: order < 0 }[op || 'equals'];
  if (holds === undefined) throw new Error(`darn: numbers cannot be compared by "${op}"`);
  return holds;
}

/** Compares an amount on the page with an expected sum. A product or quotient is rounded as the page rounds. */
export function amountMatches(op: string, got: Amount, expected: string): boolean {
  return numberMatches(op, got.value, sumOf(expected), / [*×/] /.test(expected) ? 0.5 / 10 ** got.decimals + SLACK : SLACK);
}

/** Whether a status is one of a list such as "400,422" or "2xx". */
export function statusMatches(status: number, expected: string): boolean {
  return expected.split(',').some(code => [...code.trim()].every((digit, i) => digit === 'x' || digit === String(status)[i]) && code.trim().length === 3);
}
