// The HTML report's view of a trace: steps, requests and console messages on one timeline, beside the page.

import { FORMAT, type Happening, type Step, type Trace } from './format';
import { draw } from './stage';

const part = (name: string): HTMLElement => document.getElementById(`trace-${name}`) as HTMLElement;
const dialog = part('view') as HTMLDialogElement;
const POINT = 'Point at an element to see its tag. Your browser’s inspector works here too.';

function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const el = Object.assign(document.createElement(tag), { className });
  el.append(...children);
  return el;
}

async function unpack(packed: string): Promise<Trace> {
  const bytes = Uint8Array.from(atob(packed), letter => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  const { format, shared } = JSON.parse(text) as Trace;
  if (format !== FORMAT) throw new Error(`it has format ${format}, and this report knows only ${FORMAT}`);
  const isShared = (value: unknown): value is [number] => Array.isArray(value) && value.length === 1 && typeof value[0] === 'number';
  return JSON.parse(text, (_, value: unknown) => (isShared(value) ? shared[value[0]] : value)) as Trace;
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)}s`;

function bar({ start, end }: Step | Happening, total: number): HTMLElement {
  const stretch = make('i', '');
  stretch.style.cssText = `left: ${Math.min((100 * start) / total, 98)}%; width: ${(100 * (end - start)) / total}%`;
  return make('span', 'bar', stretch);
}

function happening(event: Happening, origin: string, total: number): HTMLElement {
  const broke = event.level ? /error|assert/.test(event.level) : Boolean(event.error) || (event.status ?? 0) >= 400;
  const tone = broke ? 'failed' : event.level?.startsWith('warn') ? 'flaky' : 'skipped';
  const address = event.text.startsWith(`${origin}/`) ? event.text.slice(origin.length) : event.text;
  const words = event.level ? [make('b', '', event.level), ' ', event.text] : [make('b', '', event.method ?? ''), ` ${address} `, make('b', '', String(event.status || event.error || 'no answer'))];
  return make('li', `event ${tone}`, make('span', 'code', ...words), bar(event, total), make('span', 'time', seconds(event.start)));
}

/** Shrinks the page until it fits. */
function fit(): void {
  const [stage, frame] = [part('stage'), part('stage').querySelector('iframe')];
  if (frame) frame.style.scale = String(Math.min(1, stage.clientWidth / Number(frame.width), stage.clientHeight / Number(frame.height)));
}

function show(step: Step, button: HTMLElement): void {
  for (const other of part('line').querySelectorAll('button')) other.setAttribute('aria-current', String(other === button));
  part('url').textContent = step.frames?.[0].url ?? '';
  part('tag').textContent = step.frames ? POINT : '';
  part('stage').replaceChildren();
  if (step.frames) draw(step.frames, 0, part('stage'), words => (part('tag').textContent = words));
  else part('stage').append(make('p', 'note', 'The page was not kept at this step. With --trace, it is kept after each step that uses it.'));
  fit();
  button.focus();
}

function list({ steps, events }: Trace): void {
  const total = Math.max(1, ...[...steps, ...events].map(({ end }) => end));
  const origin = /^\w+:\/\/[^/]+/.exec(events.find(event => event.method)?.text ?? '')?.[0] ?? '';
  const buttons = steps.map((step, i) => {
    const button = make('button', step.status, make('span', '', make('span', 'sign'), step.text), bar(step, total), make('span', 'time', seconds(step.start)));
    button.addEventListener('click', () => show(step, button));
    button.addEventListener('keydown', ({ key }) => buttons[i + ({ ArrowDown: 1, ArrowUp: -1 }[key] ?? NaN)]?.click());
    const own = events.filter(({ start }) => start >= step.start && start < (steps[i + 1]?.start ?? Infinity));
    part('line').append(make('li', '', button), ...own.map(event => happening(event, origin, total)));
    return button;
  });
  const failed = steps.findIndex(({ status }) => status === 'failed' || status === 'blocked');
  buttons[failed >= 0 ? failed : Math.max(steps.findLastIndex(step => step.frames), 0)]?.click();
}

async function open(button: HTMLElement): Promise<void> {
  for (const name of ['line', 'stage', 'url', 'tag']) part(name).replaceChildren();
  part('name').textContent = button.dataset.name ?? '';
  dialog.showModal();
  try {
    list(await unpack(button.dataset.trace ?? ''));
  } catch (error) {
    part('stage').replaceChildren(make('p', 'error', `This trace cannot be shown: ${(error as Error).message}`));
  }
}

for (const button of document.querySelectorAll<HTMLElement>('[data-trace]')) {
  button.hidden = false;
  button.addEventListener('click', () => void open(button));
}
part('close').addEventListener('click', () => dialog.close());
new ResizeObserver(fit).observe(part('stage'));
