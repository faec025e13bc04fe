// An element's fingerprint.

import { questionOf } from './asking';
import { dialogTitle, formOf, headingsOver, landmarkOf, rowKey, sectionOf } from './context';
import { attr, boxOf, memo, styleOf } from './dom';
import { givenNames, iconOf, labelOfValue, nameOf, placeholderOf, textBeside } from './names';
import { isControl, roleOf, takesValue, testIdAttribute } from './roles';
import { directText, shortText } from './text';
import type { Naming, Traits } from './types';
import { faceOf, isToggle } from './visible';
import { clip } from './words';

/** Each child's place among those with its tag, counted once for the parent. */
const places = memo((parent: ParentNode) => {
  const counts = new Map<string, number>();
  const place = new Map<Element, number>();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    counts.set(child.localName, (counts.get(child.localName) ?? 0) + 1);
    place.set(child, counts.get(child.localName) ?? 1);
  }
  return place;
});

export function placeOf(el: Element): number {
  return el.parentNode ? (places(el.parentNode).get(el) ?? 1) : 1;
}

function pathOf(el: Element, fromId: boolean): string {
  if (fromId && attr(el, 'id')) return `//*[@id='${attr(el, 'id')}']`;
  const parent = el.parentNode instanceof ShadowRoot ? el.parentNode.host : el.parentElement;
  return `${parent ? pathOf(parent, fromId) : ''}/${el.localName}[${placeOf(el)}]`;
}

export function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (const char of text) sum = Math.imul(sum ^ char.charCodeAt(0), 0x01000193);
  return (sum >>> 0).toString(16);
}

/** An address with no host and no token, since plans are shared and move between servers. */
function address(raw: string): string {
  if (!raw || raw.startsWith('#')) return raw.slice(0, 120);
  if (!URL.canParse(raw, document.baseURI)) return '';
  const url = new URL(raw, document.baseURI);
  if (!url.protocol.startsWith('http')) return /^(mailto|tel):/.test(raw) ? raw : '';
  const query = url.search.slice(1).split('&').filter(pair => pair && pair.length < 60 && !/token|key|secret|sess|sig|auth|pass|:\/\/|%3A%2F/i.test(pair)).join('&');
  const site = url.hostname === location.hostname ? '' : '//' + hash(url.hostname);
  return (site + url.pathname + (query && '?' + query) + url.hash).slice(0, 200);
}

/** Whether something is drawn where a name might be: an image, a background or an icon font's sign. */
function isPictured(el: Element): boolean {
  const draws = (style: CSSStyleDeclaration): boolean => [style.backgroundImage, style.maskImage].some(image => image.includes('url(')) || /^(url\(|"[^"])/.test(style.content);
  return [el, ...el.querySelectorAll('*')].slice(0, 6).some(part =>
    part.matches('img, svg, canvas, video, input[type=image]') || draws(styleOf(part)) || ['::before', '::after'].some(side => draws(getComputedStyle(part, side))));
}

/** A search box and a field in a row are understood with no label. */
const needsLabel = (el: Element): boolean => !takesValue(el) && !isToggle(el) || (roleOf(el) !== 'searchbox' && !rowKey(el));

export function traitsOf(el: Element, naming: Naming): Traits {
  const own = naming === 'own' || takesValue(el);
  const name = clip(own ? nameOf(el) : naming === 'label' ? labelOfValue(el) : (shortText(el) && givenNames(el)[0]) || '');
  const text = own && !takesValue(el) ? clip(shortText(el)) : '';
  const box = boxOf(faceOf(el));
  const form = formOf(el);
  const key = rowKey(el);
  const topic = headingsOver(el).slice(1).at(-1);
  const near = (['previousSibling', 'nextSibling'] as const).map(step => clip(textBeside(el, step, 3)?.text ?? '', 30));
  return {
    tag: el.localName,
    role: roleOf(el) === 'generic' ? '' : roleOf(el),
    name,
    text: text === name ? '' : text,
    id: attr(el, 'id'),
    field: attr(el, 'name'),
    test_id: testIdAttribute(el) && attr(el, testIdAttribute(el)),
    type: el instanceof HTMLInputElement ? el.type : el.localName === 'button' ? attr(el, 'type') : '',
    value: isToggle(el) || el.localName === 'button' ? clip(attr(el, 'value')) : '',
    placeholder: clip(placeholderOf(el)),
    title: own ? clip(attr(el, 'title') || (givenNames(el).find(given => clip(given) !== name) ?? '')) : '',
    alt: clip(attr(el, 'alt')),
    href: el.localName === 'a' ? address(attr(el, 'href')) : '',
    icon: isControl(el) || !shortText(el) ? iconOf(el) : '',
    classes: [...el.classList].slice(0, 6),
    path: pathOf(el, false),
    id_path: pathOf(el, true),
    box: [Math.round(box.x + scrollX), Math.round(box.y + scrollY), Math.round(box.width), Math.round(box.height)],
    near: near.join(' ').trim(),
    row: key ? clip(directText(key)) : '',
    section: clip(sectionOf(el)),
    landmark: landmarkOf(el),
    dialog: clip(dialogTitle(el)),
    form: form ? attr(form, 'id') || attr(form, 'name') || address(attr(form, 'action')).split('?')[0] : '',
    topic: topic ? clip(shortText(topic)) : '',
    asks: clip(questionOf(el), 200),
    blank: !name && !text && naming !== 'none' && needsLabel(el) && !isPictured(el),
  };
}
