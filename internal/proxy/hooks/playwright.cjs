// darn loads this into the Node.js processes of a Playwright suite. It notes the calls that build each
// locator, and tells darn when one is used. darn decides everything: this only obeys its orders.
// All that it wraps is Playwright's public API, apart from _expect, through which every web-first assertion goes.
'use strict';
const Module = require('node:module');
const net = require('node:net');
const readline = require('node:readline');
const { fileURLToPath } = require('node:url');

const { port, builders, uses, shorthands, navigations } = JSON.parse(process.env.DARN_PLAYWRIGHT || '{}');

/** @typedef {{ method: string, args?: Record<string, any>, at?: object, caller?: object }} Call */
/** @type {WeakMap<object, { page: any, chain: Call[] }>} How each of the suite's locators was built. */
const built = new WeakMap();
/** @type {WeakMap<object, { id: string, navigated: boolean }>} */
const pages = new WeakMap();
const wrapped = new WeakSet();
let opened = 0;
// True while a locator is being built. Playwright builds some out of others, and those inner calls are not noted.
let building = false;

/** Replaces methods, on the prototype that has them, by what `around` makes of each. */
function wrap(object, names, around) {
  for (const name of names) {
    let owner = object;
    while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
    if (typeof owner?.[name] !== 'function' || wrapped.has(owner[name])) continue;
    owner[name] = Object.defineProperty(around(owner[name], name), 'name', { value: name });
    wrapped.add(owner[name]);
  }
}

function quietly(build) {
  const was = building;
  building = true;
  try {
    return build();
  } finally {
    building = was;
  }
}

/** The two innermost lines of the suite's own code. */
function places() {
  const [at, caller] = [...String(new Error().stack).matchAll(/^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm)]
    .filter(([, file]) => !/^node:|[\\/]node_modules[\\/]/.test(file))
    .map(([, file, line]) => ({ file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line) }));
  return { at, caller };
}

function encode(value) {
  if (value instanceof RegExp) return { regex: value.source, flags: value.flags };
  if (built.has(value)) return { chain: built.get(value).chain };
  return typeof value === 'object' ? undefined : { is: value };
}

/** @returns {Call | undefined} One link of a chain, or nothing if an argument cannot be sent as JSON. */
function callOf(method, [value, options]) {
  const given = method === 'filter' ? { ...value } : { '': value, ...options };
  const args = Object.entries(given).filter(([, arg]) => arg != null).map(([key, arg]) => [key, encode(arg)]);
  return args.every(([, arg]) => arg) ? { method, args: Object.fromEntries(args), ...places() } : undefined;
}

/** @param {Call[]} chain */
function rebuild(page, chain) {
  const decode = arg => (arg.chain ? rebuild(page, arg.chain) : arg.regex ? new RegExp(arg.regex, arg.flags) : arg.is);
  return quietly(() => chain.reduce((from, { method, args = {} }) => {
    const { '': value, ...options } = Object.fromEntries(Object.entries(args).map(([key, arg]) => [key, decode(arg)]));
    return method === 'filter' ? from.filter(options) : from[method](value, options);
  }, page));
}

const builder = (original, method) => function (...args) {
  if (building) return original.apply(this, args);
  const locator = quietly(() => original.apply(this, args));
  const from = pages.has(this) ? { page: this, chain: [] } : built.get(this);
  const call = from && callOf(method, args);
  if (call) built.set(locator, { page: from.page, chain: [...from.chain, call] });
  return locator;
};

async function evaluate(page, { chains, script, arg }) {
  const run = new Function('elements', 'arg', script);
  try {
    return { results: await Promise.all(chains.map(chain => rebuild(page, chain).evaluateAll(run, arg))) };
  } catch (error) {
    return { error: String(error.message), closed: page.isClosed() };
  }
}

/**
 * Reports a use of a locator to darn, and follows its orders until it closes the connection.
 * `perform` is given the chain to use, and a timeout if darn has spent some of it.
 */
async function consult({ page, chain }, use, perform) {
  const state = pages.get(page);
  const socket = net.connect({ port, host: '127.0.0.1', noDelay: true });
  const orders = readline.createInterface({ input: socket });
  const send = message => socket.write(JSON.stringify(message) + '\n');
  for (const source of [socket, orders]) source.on('error', () => orders.close());
  let performed;
  try {
    send({ ...use, chain, page: state.id, navigated: state.navigated });
    state.navigated = false;
    for await (const line of orders) {
      const order = JSON.parse(line);
      if (order.do === 'wait') await rebuild(page, order.chains[0]).waitFor({ state: order.state, timeout: order.timeout ?? use.timeout });
      if (order.do === 'perform') performed = [await perform(order.chains[0], order.timeout)];
      send(order.do === 'evaluate' ? await evaluate(page, order) : {});
    }
  } finally {
    socket.destroy();
  }
  return performed ? performed[0] : perform(chain);
}

/** What darn must know of a method's arguments, and the same arguments with another timeout. */
function describe(method, args) {
  // The second argument of evaluate() is for the script, so its options come third.
  const at = /eval/.test(method) ? 2 : args.length - 1;
  const { force, state, timeout } = args[at] ?? {};
  return {
    use: { method, force: force === true, state: typeof state === 'string' ? state : undefined, timeout: typeof timeout === 'number' ? timeout : undefined, text: typeof args[0] === 'string' ? args[0] : undefined },
    timed: left => args.map((arg, i) => (i === at && left && typeof timeout === 'number' ? { ...arg, timeout: left } : arg)),
  };
}

const user = (original, method) => function (...args) {
  const from = built.get(this);
  if (!from) return original.apply(this, args);
  const { use, timed } = describe(method, args);
  if (method === '_expect') {
    const [check, { isNot, expectedNumber, expectedText }] = args;
    Object.assign(use, { method: 'expect', check, not: isNot, count: check.endsWith('.array') ? expectedText.length : check === 'to.have.count' ? expectedNumber : undefined });
  }
  return consult(from, use, async (chain, timeout) => {
    const source = rebuild(from.page, chain);
    if (method === 'dragTo' && built.has(args[0])) {
      return consult(built.get(args[0]), { method: 'hover', timeout: use.timeout }, target => original.call(source, rebuild(from.page, target), args[1]));
    }
    const result = await original.apply(source, timed(timeout));
    if (method === 'all') result.forEach((each, i) => built.set(each, { page: from.page, chain: [...from.chain, { method: 'nth', args: { '': { is: i } } }] }));
    return result;
  });
};

/** For page.click(selector) and its like. */
const shorthand = (original, method) => function (selector, ...args) {
  if (!pages.has(this) || typeof selector !== 'string') return original.call(this, selector, ...args);
  const { use, timed } = describe(shorthands[method], args);
  const from = { page: this, chain: [callOf('locator', [selector]), { method: 'first' }] };
  return consult(from, { ...use, shorthand: true }, ([{ args: healed }], timeout) => original.call(this, healed[''].is, ...timed(timeout)));
};

function adoptPage(page) {
  if (pages.has(page)) return;
  pages.set(page, { id: `${process.pid}-${require('node:worker_threads').threadId}-${++opened}`, navigated: false });
  const [locator, frame] = quietly(() => [page.locator('html'), page.frameLocator('iframe')]);
  if (!locator._expect && opened === 1) console.error('darn: this version of Playwright keeps its assertions from darn, so their locators are neither learned nor healed');
  for (const each of [page, locator, frame]) wrap(each, builders, builder);
  wrap(locator, [...uses, '_expect'], user);
  wrap(page, Object.keys(shorthands), shorthand);
  wrap(page, navigations, original => function (...args) {
    if (pages.has(this)) pages.get(this).navigated = true;
    return original.apply(this, args);
  });
}

/** Follows a browser type to its browsers, those to their contexts, and those to their pages. */
function adopt(thing) {
  if (typeof thing?.mainFrame === 'function') adoptPage(thing);
  else if (thing && !wrapped.has(thing)) {
    wrapped.add(thing);
    wrap(thing, ['launch', 'launchPersistentContext', 'connect', 'connectOverCDP', 'newContext', 'newPage'], original => async function (...args) {
      return adopt(await original.apply(this, args));
    });
    if (thing.pages) thing.on('page', adoptPage);
    for (const inner of thing.contexts?.() ?? thing.pages?.() ?? []) adopt(inner);
  }
  return thing;
}

if (port) {
  const load = Module._load;
  Module._load = function (request, ...rest) {
    const loaded = load.call(this, request, ...rest);
    if (/playwright/.test(request) && typeof loaded?.chromium?.launch === 'function') [loaded.chromium, loaded.firefox, loaded.webkit].forEach(adopt);
    return loaded;
  };
}
