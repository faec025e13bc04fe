// The words by which people call an icon, which are seldom those in its markup.

import { attr, styleOf } from './dom';
import { iconOf } from './names';
import { directText, shortText } from './text';
import { drawnIn } from './visible';
import { stem, words } from './words';

/** Each group is one picture: the signs that draw it, and the words for it in speech and in icon sets. */
const PICTURES: [RegExp | null, string][] = [
  [/^[×✕✖✗x]$/i, 'close x times dismiss cross'],
  [/^🗑/u, 'delete remove trash destroy bin'],
  [/^[✎✏🖉]/u, 'edit pencil pen'],
  [/^⚙/u, 'settings gear cog'],
  [/^[☰≡]$/, 'menu hamburger burger bars toggler'],
  [/^([⋮⋯…︙]|\.\.\.)$/, 'more kebab dots ellipsis'],
  [/^[🔍🔎]/u, 'search magnifier magnifying'],
  [/^[+＋➕]$/, 'add plus'],
  [/^[−–➖-]$/, 'minus decrease'],
  [/^[🛒🛍]/u, 'cart basket bag trolley'],
  [/^🔔/u, 'notifications bell'],
  [/^[♡♥❤]/u, 'heart favourite favorite like'],
  [/^👤/u, 'profile account user avatar person'],
  [/^[🏠⌂]/u, 'home house'],
  [/^👁/u, 'eye view show preview'],
  [/^[⟳↻🔄]/u, 'refresh reload sync'],
  [/^[★☆⭐]/u, 'star'],
  [/^[✓✔]/u, 'check tick checkmark'],
  [null, 'filter funnel'],
  [null, 'lock padlock'],
  [null, 'spinner loader loading progressbar'],
];

/** What code shortens, by the word that people say. */
const SHORTENED: Record<string, string[]> = {
  number: ['no', 'num', 'id'], quantity: ['qty'], message: ['msg'], description: ['desc'], counter: ['badge'], badge: ['count'],
  value: ['val'], operator: ['op'], column: ['col'], password: ['pwd', 'pass'], image: ['img'],
};

const alike = new Map(PICTURES.flatMap(([, names]) => names.split(' ').map(name => [stem(name), names.split(' ')] as const)));

/** Two words with this many first letters in common are forms of one: "confirmation" and "confirm". */
const SAME_ROOT = 7;

/** Whether a word of a step may be this word of an id, class or icon. */
export function mayBeCalled(word: string, code: string): boolean {
  const shortened = Object.hasOwn(SHORTENED, word) && SHORTENED[word].includes(code);
  return stem(word) === stem(code) || shortened || !!alike.get(stem(word))?.includes(code) || (code.length >= SAME_ROOT && word.startsWith(code.slice(0, SAME_ROOT)));
}

/** The words of a step's name, with a sign or a picture of two words as the one word that icon sets have: "+" is "add". */
export function spokenWords(name: string): string[] {
  const sign = PICTURES.find(([signs]) => !/\p{L}/u.test(name) && signs?.test(name));
  return sign ? sign[1].split(' ').slice(0, 1) : words(name.replace(/(?<=magnifying) glass|(?<=trash) ?(can|bin)|(?<=cog|gear) ?wheel|(?<=plus|minus) (sign|symbol)/i, ''));
}

export const namesPicture = (word: string): boolean => alike.has(stem(word));

/** An icon font draws a picture in place of a word, such as more_vert. */
export function glyphOf(el: Element): string[] {
  const drawnAsIcon = (at: Element): boolean => directText(at) !== '' && /^[^,]*(icon|symbol)/i.test(styleOf(at).fontFamily);
  return /^[a-z_]+$/.test(shortText(el)) && drawnIn(el).some(drawnAsIcon) ? words(shortText(el)).slice(0, 1) : [];
}

/** What a control's picture is called: by its classes or file, the sign that it shows or, if it has no words, where it leads. */
export function pictureNames(el: Element): string[][] {
  const sign = PICTURES.find(([signs]) => signs?.test(directText(el) || shortText(el)));
  const address = /\p{L}/u.test(shortText(el)) ? '' : (attr(el, 'href').split(/[?#]/)[0].split('/').findLast(Boolean) ?? '');
  return [words(iconOf(el)), glyphOf(el), sign?.[1].split(' ').slice(0, 1) ?? [], words(address.replace(/\.\w+$/, ''))];
}
