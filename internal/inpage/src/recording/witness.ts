// Listens to a person ahead of the page, so that each element is named while it is still as the person saw it.

import { forget } from '../dom';
import { newDeed, tell } from './deeds';
import { input, KEYS } from './keys';
import { clickedByScript, POINTER, setPointing } from './pointer';
import { noteLeaving, watchResponses } from './response';

const HANDLERS = { ...POINTER, ...KEYS } as Record<string, (event: Event) => void>;

let listening: AbortController | null = null;
/** The person's latest event. While the page is handling it, any other is the page's own doing. */
let latest: Event | null = null;

function hear(event: Event): void {
  const byPage = !event.isTrusted && !!latest?.eventPhase;
  forget();
  try {
    if (event.isTrusted) latest = event;
    // Automation tools set an option or a file with an untrusted "input" event, so those count unless the page itself
    // fired them.
    if (event.type === 'input') byPage || input(event);
    else if (event.isTrusted) HANDLERS[event.type]?.(event);
    else if (byPage && event.type === 'click') clickedByScript(event);
  } finally {
    forget();
  }
}

/**
 * Go hears of every move through the history from the browser, and cannot tell a script's from the Back button. So a
 * script's is reported here.
 */
function navigates(event: Event): void {
  const { navigationType, userInitiated } = event as Event & { navigationType: string; userInitiated: boolean };
  if (navigationType !== 'traverse') return noteLeaving();
  if (!userInitiated && window === top) noteLeaving(), tell(newDeed('traverse'));
}

function listen({ signal }: AbortController): void {
  for (const type of [...Object.keys(HANDLERS), 'input', 'change']) addEventListener(type, hear, { capture: true, signal });
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', navigates, { signal });
}

/** document.open() drops the listeners. */
const rewritten = new MutationObserver(() => listening && listen(listening));

export function witness({ on, pointing }: { on: boolean; pointing?: boolean }): void {
  setPointing(on && !!pointing);
  watchResponses(on);
  if (on) {
    listen((listening ??= new AbortController()));
    rewritten.observe(document, { childList: true });
  } else {
    listening?.abort();
    listening = null;
  }
}
