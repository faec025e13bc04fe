// Whether the page answered an input, which tells a click that did something from a stray one.

import { forget, lineage, parentOf } from '../dom';
import { takesValue } from '../roles';
import { drawn, isSeen, roots } from '../visible';
import { type Deed, tell } from './deeds';

/** How soon after an input a DOM change, or the start of a request, counts as the page's response to it. */
const ANSWER_MS = 600;
const REQUEST_MS = 100;
/** An element that has changed twice with no input, most recently within this time, is a clock or an animation and is ignored. */
const RESTLESS_MS = 1500;
const SAME_BURST_MS = 80;
const ALL = { subtree: true, childList: true, attributes: true, characterData: true };

const ownChanges = new WeakMap<Node, { times: number; last: number }>();
let lastInput = -Infinity;
let awaited: Response | null = null;
let latest: Response[] = [];

const placeOf = ({ target }: MutationRecord): Element | null => (target instanceof Element ? target : target instanceof ShadowRoot ? target.host : target.parentElement);

function isRestless(el: Element): boolean {
  const seen = ownChanges.get(el);
  return !!seen && seen.times > 1 && performance.now() - seen.last < RESTLESS_MS;
}

function note(records: MutationRecord[]): void {
  const now = performance.now();
  awaited?.weigh(records);
  for (const el of new Set(records.map(placeOf))) {
    if (!el || (now - lastInput < ANSWER_MS && !isRestless(el))) continue;
    const { times, last } = ownChanges.get(el) ?? { times: 0, last: -Infinity };
    ownChanges.set(el, { times: now - last > RESTLESS_MS ? 1 : times + Number(now - last > SAME_BURST_MS), last: now });
  }
}

const changes = new MutationObserver(note);
const requests = new PerformanceObserver(list => {
  for (const { initiatorType, startTime } of list.getEntries() as PerformanceResourceTiming[]) {
    if (/^(fetch|xmlhttprequest)$/.test(initiatorType)) latest.find(response => response.began(startTime))?.confirm();
  }
});

export function watchResponses(on: boolean): void {
  if (!on) return endInput(), changes.disconnect(), requests.disconnect();
  changes.observe(document, ALL);
  requests.observe({ type: 'resource' });
}

/** A new input has come, so what happens from now on is no answer to the last. */
export function endInput(): void {
  note(changes.takeRecords());
  awaited?.end();
  lastInput = performance.now();
}

/** The input has turned out to be typing, which is a deed of its own. */
export function dropResponse(): void {
  latest = latest.filter(response => response !== awaited);
  awaited = null;
}

export const noteLeaving = (): void => awaited?.confirm();

const countSeen = (): number => drawn().filter(isSeen).length;

/** Watches for the page's response to one input. Create it before the page handles the input. */
export class Response {
  answered = false;
  private mutated = false;
  private deed: Deed | null = null;
  private readonly seen = countSeen();
  private readonly from = performance.now();
  private until = Infinity;

  /** With onlyClosing, the one answer that counts is that something has gone. */
  constructor(private readonly el: Element | null, private readonly onlyClosing = false) {
    for (const root of roots()) changes.observe(root, ALL);
    awaited = this;
    latest = [...latest.slice(-3), this];
  }

  /** Sends a deed as doubtful, and again as certain once the page has responded. */
  decides(deed: Deed): Deed {
    this.deed = tell(Object.assign(deed, { doubtful: !this.answered }));
    this.until = (lastInput = performance.now()) + REQUEST_MS;
    for (const delay of [REQUEST_MS, ANSWER_MS]) setTimeout(() => awaited === this && (delay === ANSWER_MS ? this.end() : this.recount()), delay);
    return deed;
  }

  confirm(): void {
    this.answered = true;
    if (this.deed?.doubtful) tell(Object.assign(this.deed, { doubtful: false }));
  }

  began(time: number): boolean {
    return !this.onlyClosing && time >= this.from && time <= this.until;
  }

  weigh(records: MutationRecord[]): void {
    if (this.answered) return;
    forget();
    // A field's own classes change with the focus.
    const own = this.el && !takesValue(this.el) ? lineage(this.el).slice(0, -2).slice(0, 3) : [];
    for (const record of records) {
      const el = placeOf(record);
      if (!el || isRestless(el)) continue;
      this.mutated = true;
      const worded = record.type === 'characterData' || [...record.addedNodes, ...record.removedNodes].some(node => node.textContent?.trim());
      if (!this.onlyClosing && (record.type === 'attributes' ? own.includes(el) : worded && isSeen(parentOf(el) && !el.firstChild ? parentOf(el)! : el))) return this.confirm();
    }
  }

  end(): void {
    this.recount();
    this.until = Math.min(this.until, performance.now());
    awaited = null;
  }

  private recount(): void {
    if (this.answered || !this.mutated) return;
    forget();
    if (this.onlyClosing ? countSeen() < this.seen : countSeen() !== this.seen) this.confirm();
  }
}
