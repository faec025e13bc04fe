// The state of the document as a whole.

import { quietFor, shortTimersPending, timersPending } from './changes';
import { landmarkOf } from './context';
import { attr, boxOf, closest, parentOf } from './dom';
import { codedAs, isControl, KINDS } from './roles';
import { directText, ownText, shortText, writtenText } from './text';
import { drawn, isSeen, perhapsDrawn } from './visible';
import { clip, tidy } from './words';

const LOADING = /^(loading|please wait|one moment|fetching|starting|initiali[sz]ing|saving|processing|sending|searching|chargement|cargando|carregando|caricamento|laden|wird geladen|загрузка|読み込み中|加载中|로딩 중)([\p{L} ,]{0,30}(\.{2,3}|…)|[.!]?)$/iu;
const CHALLENGE = /recaptcha|hcaptcha|turnstile|challenges\.cloudflare|arkoselabs|funcaptcha|geetest|captcha/i;
const WALL = /verify(ing)? (that )?you('| a)re (a )?human|are you a (robot|human)|i'?’?m not a robot|not a (ro)?bot|checking (if the site connection is secure|your browser)|unusual traffic|press (&|and) hold|complete the (security check|captcha)|enter the characters (you see|shown)|automated (access|requests|queries)|prove (that )?you('| a)re/i;

/** The signs by which the engine tells whether a document has settled. */
export interface Calm {
  ready: DocumentReadyState;
  quiet_ms: number;
  timers: boolean;
  short_timers: boolean;
  animating: boolean;
  /** What says that the page is still loading, if anything does. */
  busy: string;
  /** Apart from loading indicators, there is nothing to read or use. */
  blank: boolean;
}

export function isLoader(el: Element): boolean {
  const text = ownText(el);
  if (text.length > 3 && LOADING.test(tidy(text)) && directText(el)) return true;
  if (!el.hasAttributes() && el.localName !== 'progress') return false;
  const marked = el.matches('[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])') || (!isControl(el) && LOADING.test(attr(el, 'aria-label')));
  return (marked || (codedAs(el, /^(spinner|loader|loading|skeleton|splash|preloader)$/) && writtenText(el).length < 80)) && isSeen(el);
}

export function calm(): Calm {
  const all = perhapsDrawn('*');
  const loader = all.find(isLoader);
  const content = (el: Element): boolean => (directText(el) !== '' || (isSeen(el) && (isControl(el) || el.matches('iframe, img, canvas, video, embed')))) && !closest(el, isLoader);
  const finite = (animation: Animation): boolean => animation.playState === 'running' && animation.effect?.getComputedTiming().endTime !== Infinity;
  return {
    ready: document.readyState,
    quiet_ms: Math.round(quietFor()),
    timers: timersPending(),
    short_timers: shortTimersPending(),
    animating: document.getAnimations().some(finite),
    busy: loader ? clip(shortText(loader), 40) || 'a loading indicator' : '',
    blank: location.protocol !== 'about:' && !all.some(content),
  };
}

export function isChallenge(el: Element): boolean {
  if (!el.hasAttributes() || el.matches('form, body, a')) return false;
  const source = [attr(el, 'id'), attr(el, 'class'), el.matches('iframe, img') ? attr(el, 'src') + attr(el, 'title') + attr(el, 'alt') : ''].join(' ');
  // The badge of an invisible check asks nothing of anyone.
  return CHALLENGE.test(source) && !/size=invisible|badge/.test(source) && !closest(el, '.grecaptcha-badge') && isSeen(el) && boxOf(el).height > 20;
}

export interface Challenge {
  /** What shows that the page asks for a human. */
  sign: string;
  /** The challenge is all that the page has to offer. */
  wall: boolean;
}

export function challenge(): Challenge {
  const text = document.body ? tidy(writtenText(document.body)) : '';
  const phrase = text.length < 1500 ? WALL.exec(text)?.[0] : undefined;
  const widget = drawn().some(el => isChallenge(el) && !/footer|sidebar/.test(landmarkOf(el)));
  const few = drawn().filter(el => isControl(el) && isSeen(el) && el.localName !== 'a').length <= 2;
  return { sign: phrase && (few || widget) ? `the page says "${phrase}"` : widget ? 'the page shows a CAPTCHA' : '', wall: few && !!phrase };
}

/** The errors and notices on show, and the browser's own validation messages for invalid fields. */
export function messages(): string[] {
  const shown = drawn().filter(el => el.hasAttributes() && KINDS.message(el) && shortText(el) && !closest(parentOf(el), at => KINDS.message(at) && shortText(at) !== ''));
  const refused = drawn().filter((el): el is HTMLInputElement => el.matches('input:user-invalid, select:user-invalid, textarea:user-invalid'));
  const texts = [...shown.map(shortText), ...refused.map(el => `${attr(el, 'name') || el.localName}: ${el.validationMessage}`)];
  return [...new Set(texts)].slice(0, 6);
}
