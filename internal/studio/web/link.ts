// The socket to the server, which it opens again when it is lost.

import type { Calls, Dropdown, Input, Problem, State } from './protocol';

interface Events {
  state: State;
  picture: Blob;
  dropdown: Dropdown;
  connected: boolean;
}

interface Message {
  id?: number;
  result?: unknown;
  error?: Problem;
  state?: State;
  dropdown?: Dropdown;
}

const LOST: Problem = { message: 'darn studio cannot be reached' };
const listeners: { [E in keyof Events]: ((value: Events[E]) => void)[] } = { state: [], picture: [], dropdown: [], connected: [] };
const waiting = new Map<number, (message: Message) => void>();
let socket: WebSocket | undefined;
let lastID = 0;

/** The latest state from the server. It is set before the listeners for 'state' are called. */
export let state: State;

export function on<E extends keyof Events>(event: E, listener: (value: Events[E]) => void): void {
  listeners[event].push(listener);
}

function emit<E extends keyof Events>(event: E, value: Events[E]): void {
  for (const listener of listeners[event]) listener(value);
}

function hear({ data }: MessageEvent<string | Blob>): void {
  if (data instanceof Blob) return emit('picture', data);
  const message = JSON.parse(data) as Message;
  if (message.state) emit('state', (state = message.state));
  if (message.dropdown) emit('dropdown', message.dropdown);
  if (message.id) waiting.get(message.id)?.(message);
}

export function connect(): void {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.addEventListener('message', hear);
  socket.addEventListener('open', () => emit('connected', true));
  socket.addEventListener('close', () => {
    for (const settle of waiting.values()) settle({ error: LOST });
    emit('connected', false);
    setTimeout(connect, 1500);
  });
}

export const isConnected = (): boolean => socket?.readyState === WebSocket.OPEN;

/** Rejects with a Problem. */
export function call<C extends keyof Calls>(name: C, given: Calls[C][0]): Promise<Calls[C][1]> {
  if (!isConnected()) return Promise.reject(LOST);
  const id = ++lastID;
  socket?.send(JSON.stringify({ id, call: name, with: given }));
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ result, error }) => {
      waiting.delete(id);
      if (error) reject(error);
      else resolve(result as Calls[C][1]);
    });
  });
}

export function send(input: Input): void {
  if (isConnected()) socket?.send(JSON.stringify({ input }));
}
