// Finds elements by selector or by name, the most usable first.

/** The innermost element at a point of the viewport. */
function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element && shadowOf(element)) {
    const inner = shadowOf(element).elementFromPoint(x, y);
    if (!inner || inner === element || inner.getRootNode() !== shadowOf(element)) break;
    element = inner;
  }
  return element;
}

function covered(element, modal) {
  if (lineage(element).some((node) => node.inert)) return true;
  const box = element.getBoundingClientRect();
  const top = elementAt(box.left + box.width / 2, box.top + box.height / 2);
  if (!top) return Boolean(modal) && !lineage(element).includes(modal);
  return !faces(element).some((face) => lineage(top).includes(face));
}

page.rank = (elements) => {
  const modal = elements.length > 1 ? page.modal() : null;
  const matches = elements.map((element, order) => ({
    element,
    order,
    displayed: displayed(element),
    visible: visible(element),
  }));
  const merit = ({ element, displayed, visible }) => {
    if (!displayed || matches.length === 1) return 0;
    const box = element.getBoundingClientRect();
    const marks = [true, !covered(element, modal), visible, !disabled(element) && !element.readOnly];
    return [...marks, box.right > 0 && box.left < innerWidth].reduce((sum, mark) => sum * 2 + mark, 0);
  };
  const merits = matches.map(merit);
  return matches.sort((a, b) => merits[b.order] - merits[a.order]);
};

/** The element that the last step finds, each earlier one being a shadow host. */
page.follow = (steps) => {
  let element = null;
  for (const { css, index } of steps) {
    element = (element ? shadowOf(element) : document)?.querySelectorAll(css)[index];
    if (!element) return null;
  }
  return element;
};

function select(root, isXPath, selector) {
  if (!isXPath) return [...root.querySelectorAll(selector)];
  const context = root === document ? root : root.firstElementChild;
  const found = document.evaluate(selector, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i));
}

page.locate = (hosts, isXPath, selector, text) => {
  const host = page.follow(hosts);
  const root = hosts.length ? host && shadowOf(host) : document;
  const found = root ? select(root, isXPath, selector) : [];
  return page.rank(found.filter((element) => !text || squeeze(element.textContent) === squeeze(text)));
};

const CLICKABLE = `a, button, summary, label, ${BUTTON_INPUT}, [role], [onclick], [tabindex]`;
const FIELD = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";
const ROW = "tr, li, article, [role=row], [role=listitem], [class*=card i]";
const CONTROLS = {
  button: `button, ${BUTTON_INPUT}, [role=button]`,
  submit: "button, input[type=submit]",
  link: "a, [role=link]",
  tab: "[role=tab]",
  menu: "[role=menu], [role=menubar], [aria-haspopup]",
  option: "option, li, [role=option], [role^=menuitem]",
  field: FIELD,
  dropdown: "select, [role=combobox], [role=listbox]",
  checkbox: "input[type=checkbox], [role=checkbox], [role=switch]",
  radio: "input[type=radio], [role=radio]",
  username: "input[type=email], [autocomplete=username], input[name*=user i], input[name*=login i]",
  password: "input[type=password]",
  search: "input[type=search], [role=searchbox], [role=search] input",
  heading: "h1, h2, h3, h4, h5, h6, [role=heading]",
  image: "img, svg, [role=img]",
  frame: "iframe, frame",
};
// The name of a container is any text inside it.
const CONTAINERS = {
  row: "tr:has(td), li, [role=row], [role=listitem]",
  item: ROW,
  cell: "td, th, [role=cell], [role=gridcell]",
  column: "th, [role=columnheader]",
  list: "ul, ol, [role=list]",
  table: "table, [role=table], [role=grid]",
  form: "form, [role=form]",
  section: "section, fieldset, details, [role=region], [role=group], [role=tabpanel]",
  dialog: `${MODAL}, .modal`,
  message: "[role=alert], [role=status], [class*=alert i], [class*=error i], [class*=message i], [class*=toast i]",
  header: "header, [role=banner]",
  footer: "footer, [role=contentinfo]",
  nav: "nav, [role=navigation]",
  sidebar: "aside, [role=complementary], [class*=sidebar i]",
  main: "main, [role=main]",
};

const plain = (text) => squeeze(text).toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
const asName = (text) => plain(text).replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/gu, "");

function hasName(element, name, partly = false) {
  const root = element.getRootNode();
  const labelledBy = (element.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => root.getElementById(id));
  const names = [
    ...["aria-label", "placeholder", "title", "alt"].map((attribute) => element.getAttribute(attribute)),
    ...[...(element.labels ?? [])].map((label) => textOf(label)[0]),
    labelledBy.map((label) => label?.textContent ?? "").join(" "),
    element.matches(BUTTON_INPUT) ? element.value : "",
  ];
  const wanted = asName(name);
  const mayRead = partly || root !== document || plain(element.textContent).includes(wanted.split(" ")[0]);
  if (mayRead) names.push(textOf(element)[0]);
  if (partly && isTextField(element) && asName(element.value) === wanted) return true;
  const joined = (text) => text.replace(/[ _-]/g, "");
  const fitsPartly = (own) => hasWords(own, wanted) || joined(asName(own)) === joined(wanted);
  return names.some((own) => own && (partly ? fitsPartly(own) : asName(own) === wanted));
}

function hasWords(text, words) {
  const pattern = plain(words).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![a-z0-9])${pattern}(?![a-z0-9])`).test(plain(text));
}

const holdsText = (element, name) => hasWords(textOf(element)[0], name);

const innermost = (all) => all.filter((outer) => !all.some((inner) => lineage(inner).indexOf(outer) > 0));

function byKindAndName(all, { name, kind, partial }) {
  const ofKind = (selector) => all.filter((element) => element.matches(selector));
  if (!name) {
    const word = JSON.stringify(kind);
    return ofKind(CONTROLS[kind] ?? CONTAINERS[kind] ?? `[class*=${word} i], [id*=${word} i], [role=${word}]`);
  }
  const inside = kind in CONTAINERS ? ofKind(CONTAINERS[kind]) : [];
  const holders = inside.filter((element) => hasName(element, name) || holdsText(element, name));
  if (holders.length) return innermost(holders);
  // Testers call anything that can be clicked a button or a link.
  const family = ["button", "link", "tab", "menu"].includes(kind) ? CLICKABLE : (CONTROLS[kind] ?? "*");
  const found = ofKind(kind === "option" ? `${CLICKABLE}, ${CONTROLS.option}` : family);
  // A region has all the words inside it, which are no name of its own.
  const isRegion = (element) => family !== "*" && element.matches(Object.values(CONTAINERS).join());
  const named = innermost(found.filter((element) => hasName(element, name, partial && !isRegion(element))));
  return named.filter((element) => !named.includes(element.control));
}

function related(element, relation, anchor) {
  const [a, b] = [element.getBoundingClientRect(), anchor.getBoundingClientRect()];
  if (relation === "below") return a.top >= b.top && element !== anchor;
  if (relation === "above") return a.bottom <= b.top + 1;
  const level = a.top < b.bottom && b.top < a.bottom;
  if (relation === "left") return level && a.left < b.left;
  if (relation === "right") return level && a.left > b.left;
  const isContainer = anchor.matches(Object.values(CONTAINERS).join());
  const around = anchor.closest(`${ROW}, ${CONTAINERS.section}, ${MODAL}, form`) ?? parentOf(anchor);
  return lineage(element).includes(relation === "in" && isContainer ? anchor : around);
}

function described(all, target) {
  const whole = target.phrase ? byKindAndName(all, { name: target.phrase }) : [];
  if (whole.length) return whole;
  const [, by, selector] = /^(?:(css|xpath)=)?(.*)$/s.exec(target.selector ?? "");
  const selected = by === "xpath" ? select(document, true, selector) : [];
  let found = selector
    ? all.filter((element) => (by === "xpath" ? selected.includes(element) : element.matches(selector)))
    : byKindAndName(all, target);
  if (target.anchor) {
    const anchors = described(all, { ...target.anchor, partial: target.partial });
    found = found.filter((element) => anchors.some((anchor) => related(element, target.relation, anchor)));
  }
  if (!target.ordinal) return found;
  return [found.at(target.ordinal > 0 ? target.ordinal - 1 : target.ordinal)].filter(Boolean);
}

page.named = (target) => page.rank(described(descendants(document.body).filter(visible), target));
