// Changes a saved page in one seeded way, and reports whether the first input reached the right element.

let state = Number(ask.get('seed')) + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const token = () => 'x' + Math.floor(random() * 36 ** 5).toString(36);
const tidy = text => (text ?? '').replace(/\s+/g, ' ').trim();

let reported = false;
function report(text) {
  if (reported) return;
  reported = true;
  const request = new XMLHttpRequest();
  request.open('POST', location.href, false);
  request.send(text);
}

// The server defines "ask", the trial's query, just before this script.
const controls = [...document.querySelectorAll('a[href], button, input:not([type=hidden], [type=file]), textarea')]
  .filter(el => el.checkVisibility({ visibilityProperty: true }) && el.offsetWidth > 4 && !el.disabled);
const isField = el => el.matches('textarea, input:not([type=submit], [type=button], [type=checkbox], [type=radio])');
const nameOf = el => tidy(el.labels?.[0]?.innerText || el.innerText || (el.type === 'submit' && el.value) || el.placeholder || el.ariaLabel || el.title);
const rowOf = el => el.parentElement.closest('tr, li');

// An id, a name attribute or an address that no other control has.
const MARKS = [el => el.id, el => el.name && `${el.name}=${el.type === 'checkbox' ? el.value : ''}`, el => /^(?!#$).+/.exec(el.getAttribute('href') ?? '')?.[0]];
const markOf = el => MARKS.map(mark => mark(el) && controls.every(other => other === el || mark(other) !== mark(el)) && mark(el)).find(Boolean) || '';

function disguise() {
  for (const el of controls) {
    const labels = [...(el.labels ?? [])].filter(label => label.htmlFor);
    if (el.id) el.id = token() + '-00';
    for (const label of labels) label.htmlFor = el.id;
    el.removeAttribute('name');
    if (el.matches('a')) el.href = '#';
  }
}

function describe(el, index) {
  const name = nameOf(el);
  const repeated = !name || controls.some(other => other !== el && nameOf(other) === name);
  const row = repeated && rowOf(el)?.innerText.split(/[\t\n]/).map(tidy).find(text => text && text !== name);
  return { index, name, mark: markOf(el), row: row || '', field: isField(el), checkbox: el.type === 'checkbox', rewordable: rewording(el) !== null };
}

// Model-labelled rewordings, as a copy editor might make them.
const REWORDINGS = [
  [/\bLog in\b/i, 'Sign in'], [/\bSign in\b/i, 'Log in'], [/\bLog out\b/i, 'Sign out'], [/^Register\b/i, 'Sign up'],
  [/^Add\b/i, 'New'], [/^New\b/i, 'Create'], [/^Create\b/i, 'Add'], [/^Change\b/i, 'Edit'], [/^Update\b/i, 'Save'],
  [/^Delete\b/i, 'Remove'], [/^Save$/i, 'Save changes'], [/^Search\b/i, 'Find'], [/\bEmail address\b/i, 'E-mail'],
  [/^Username\b/i, 'User name'], [/^Password\b/i, 'Your password'], [/^First name/i, 'Given name'], [/^Last name/i, 'Surname'],
  [/^Help$/i, 'Get help'], [/^Settings$/i, 'Preferences'], [/^View\b/i, 'Show'], [/^Home$/i, 'Home page'], [/^Go$/, 'Run'],
  [/^Full Name/i, 'Your full name'], [/^Website/i, 'Web site'], [/^Forgot\b/i, 'Forgotten'], [/^Execute/i, 'Run'], [/^Clear\b/i, 'Remove'],
];

function rewording(el) {
  const walker = document.createTreeWalker(el.labels?.[0] ?? el, NodeFilter.SHOW_TEXT);
  const texts = el.matches('input[type=submit]') ? [el.getAttributeNode('value')] : [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(Boolean)) {
    const rule = REWORDINGS.find(([old]) => old.test(tidy(text.nodeValue)));
    if (rule) return () => { text.nodeValue = tidy(text.nodeValue).replace(...rule); };
  }
  return null;
}

function regenerate() {
  const names = new Map();
  const fresh = name => names.get(name) ?? names.set(name, token()).get(name);
  for (const el of document.querySelectorAll('*')) {
    for (const name of ['id', 'class', 'for', 'aria-labelledby']) {
      if (el.hasAttribute(name)) el.setAttribute(name, el.getAttribute(name).replace(/\S+/g, fresh));
    }
  }
  const selectors = /[^{}]+\{/g;
  for (const style of document.querySelectorAll('style')) {
    style.textContent = style.textContent.replace(selectors, selector => selector.replace(/(?<=[.#])[a-z_][\w-]*/gi, name => names.get(name) ?? name));
  }
}

function wrap() {
  for (const el of [target, target.closest('form, table, ul'), document.body.firstElementChild]) {
    if (!el) continue;
    const wrapper = Object.assign(document.createElement('div'), { style: 'display: contents' });
    el.replaceWith(wrapper);
    wrapper.append(el);
  }
}

function reorder() {
  let unit = rowOf(target) ?? target;
  while (unit.parentElement !== document.body && !controls.some(other => unit.parentElement.contains(other) && !unit.contains(other))) unit = unit.parentElement;
  unit.parentElement.append(...[...unit.parentElement.children].reverse());
}

function retag() {
  if (!target.matches('a, button, input[type=submit]')) return;
  const other = document.createElement(target.matches('button') ? 'a' : 'button');
  for (const name of ['class', 'title', 'aria-label']) if (target.hasAttribute(name)) other.setAttribute(name, target.getAttribute(name));
  if (other.matches('a')) other.href = '#';
  other.append(...(target.matches('input') ? [target.value] : target.childNodes));
  target.replaceWith(other);
  target = other;
}

function remove() {
  for (const el of [...(target.labels ?? []), target]) el.remove();
}

// The nearest control of the same sort takes over the place, id and classes.
function usurp() {
  const away = el => Math.abs(controls.indexOf(el) - controls.indexOf(target));
  const heir = controls.filter(el => el !== target && el.localName === target.localName && el.type === target.type && !el.contains(target) && !target.contains(el)
    && nameOf(el) !== nameOf(target)).sort((a, b) => away(a) - away(b))[0];
  // A control with no name is known by its row, so whatever moved there would rightly be taken for it.
  if (!heir || !nameOf(target)) return remove();
  const labels = [...(heir.labels ?? [])];
  target.before(...labels.filter(label => !label.contains(heir)), labels.find(label => label.contains(heir)) ?? heir);
  remove();
  heir.className = target.className;
  if (target.id) heir.id = target.id;
  for (const label of labels) if (label.htmlFor) label.htmlFor = heir.id;
}

const reword = () => rewording(target)?.();
const CHANGES = {
  regenerate, wrap, reorder, retag, reword, remove, usurp,
  redesign: () => [reword, reorder, wrap, regenerate].forEach(change => change()),
  'remove-row': () => (rowOf(target) ? rowOf(target).remove() : remove()),
  'remove-redesign': () => [usurp, regenerate].forEach(change => change()),
};

let target = ask.has('xpath')
  ? ask.get('xpath') && document.evaluate(ask.get('xpath'), document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue
  : controls[ask.get('index')];
if (ask.has('list')) report(JSON.stringify(controls.map(describe)));
if (ask.has('disguise')) disguise();
CHANGES[ask.get('change')]?.();

// Labelled pairs often mark a list item where the click lands on its only link, or the reverse.
const isTarget = el => target?.isConnected && (target.contains(el) || [...(target.labels ?? [])].some(label => label.contains(el))
  || (ask.has('xpath') && el.contains(target) && tidy(el.textContent) === tidy(target.textContent)));
for (const type of ['click', 'input']) {
  addEventListener(type, event => {
    event.preventDefault();
    report(isTarget(event.target) ? 'right' : 'wrong');
  });
}
