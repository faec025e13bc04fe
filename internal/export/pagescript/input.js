// Gets controls ready for real input, and sets the few that take none.

const PICKERS = ["date", "datetime-local", "month", "week", "time", "range", "color"];
const SPOTS = [0, -0.3, 0.3, -0.45, 0.45];

page.reveal = (element) => element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });

/** A point where the pointer reaches an element, as an offset from the centre of its part in view. */
function reach(element) {
  const box = [...element.getClientRects()].find((rect) => rect.width && rect.height);
  if (!box) return { child: [...element.children].find(hasBox) };
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
  let cover = null;
  for (const [across, down] of SPOTS.flatMap((x) => SPOTS.map((y) => [x, y]))) {
    const [x, y] = [Math.trunc(across * width), Math.trunc(down * height)];
    const hit = width > 0 && height > 0 && elementAt(left + width / 2 + x, top + height / 2 + y);
    const chain = hit ? lineage(hit) : [];
    const slotted = hit && hit === element.getRootNode().host && element.querySelector("slot");
    // A link inside a label takes the click for itself.
    const stolen = element.matches("label") && chain.slice(0, chain.indexOf(element)).some((node) => node.matches("a"));
    if ((chain.includes(element) || slotted) && !stolen) {
      return { element, x, y, plain: !x && !y && element.getRootNode() === document };
    }
    cover ??= hit || null;
  }
  return { cover };
}

page.aim = (element, mustBeEnabled) => {
  const candidates = faces(element).filter(hasBox);
  if (!candidates.length) {
    const row = lineage(element).find(hasBox);
    return { problem: "is hidden", hover: row && row !== document.body ? reach(row).element : null };
  }
  if (mustBeEnabled && disabled(element)) return { problem: "is disabled" };
  let cover = null;
  for (const face of candidates) {
    let spot = reach(face);
    if (spot.child) return page.aim(spot.child, mustBeEnabled);
    if (!spot.plain) {
      page.reveal(face);
      spot = reach(face);
    }
    if (spot.element) return spot;
    cover ??= spot.cover;
  }
  return { problem: cover ? `is covered by ${cover.cloneNode().outerHTML.slice(0, 120)}` : "is out of reach" };
};

page.field = (element) => {
  if (!displayed(element) && !element.matches("select")) return { problem: "is hidden" };
  if (disabled(element)) return { problem: "is disabled" };
  if (element.matches("select")) return { sort: "select" };
  if (element.matches(`${TOGGLE}, [role=checkbox], [role=switch]`)) return { sort: "toggle" };
  if (!element.matches("input, textarea") && !element.isContentEditable) return { sort: "editor" };
  if (element.readOnly) return { problem: "is read-only" };
  if (element.closest("[inert]") || (document.querySelector(":modal") && covered(element, page.modal()))) {
    return { problem: "is behind a dialog" };
  }
  return { sort: PICKERS.includes(element.type) ? "picker" : "text" };
};

page.focus = (element) => {
  if (!lineage(focused()).includes(element) || !document.hasFocus()) element.focus();
};

const contentOf = (element) => (element.isContentEditable ? element.innerText : element.value);

/** Focuses a field with its content selected, or the caret at its end, and returns the content. */
page.prepare = (element, replace) => {
  element.focus();
  if (element.isContentEditable) getSelection().selectAllChildren(element);
  else element.select();
  if (!replace && element.isContentEditable) getSelection().collapseToEnd();
  else if (!replace) getSelection().modify("move", "forward", "documentboundary");
  return contentOf(element);
};

page.insert = (text) => document.execCommand("insertText", false, text);

/** Whether typed text went missing. A mask, a length limit or a move to the next field is no loss. */
page.lost = (element, wanted) => {
  if (element.isContentEditable || element.type === "number" || focused() !== element) return false;
  const bare = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  if (!wanted) return bare(element.value) !== "";
  return !bare(element.value).includes(bare(element.maxLength < 0 ? wanted : wanted.slice(0, element.maxLength)));
};

page.unchanged = (element, before) => element.value === before;

function announce(element) {
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** Sets a value past any framework's own setter, and tells whether the field can hold it. */
page.assign = (element, value) => {
  const owner = element.matches("textarea") ? HTMLTextAreaElement : HTMLInputElement;
  element.focus();
  const fitted = element.maxLength < 0 ? value : value.slice(0, element.maxLength);
  Object.getOwnPropertyDescriptor(owner.prototype, "value").set.call(element, fitted);
  const held = element.type === "range" ? Number(element.value) === Number(value) : element.value !== "" || !value;
  announce(element);
  return held;
};

page.options = (element) =>
  [...element.options].map((option) => ({ text: option.label, value: option.value, disabled: disabled(option) }));

page.pick = (element, index) => {
  element.focus();
  if (element.options[index].selected) return;
  element.options[index].selected = true;
  // A handler may open a dialog, which must not cut this call short.
  setTimeout(() => announce(element));
};

let chooser = null;
let catchingChooser = false;

function catchChooser(input) {
  if (!catchingChooser || input.type !== "file") return false;
  chooser = input;
  return true;
}

/** The file input that an element is or holds. If there is none, the next one to open is caught. */
page.fileInput = (element) => {
  const input = [element.control, ...descendants(element)].find((node) => node?.matches("input[type=file]"));
  if (input) return input;
  [chooser, catchingChooser] = [null, true];
  for (const [owner, name] of [[HTMLElement.prototype, "click"], [HTMLInputElement.prototype, "showPicker"]]) {
    wrap(owner, name, (call, _, self) => (catchChooser(self) ? undefined : call()));
  }
  addEventListener("click", (event) => catchChooser(event.composedPath()[0]) && event.preventDefault(), true);
  return null;
};

page.chooser = () => {
  if (!chooser) return null;
  catchingChooser = false;
  // WebDriver can only reach an element that is in the document.
  if (!chooser.isConnected) document.body.append(Object.assign(chooser, { hidden: true }));
  return chooser;
};

const scrolls = (element) =>
  element.scrollHeight > element.clientHeight + 1 &&
  (element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY));

function scrollPane(pane, where) {
  const step = pane.clientHeight * 0.8;
  const top = { top: 0, bottom: pane.scrollHeight, up: pane.scrollTop - step, down: pane.scrollTop + step }[where];
  if (top === undefined) throw new Error(`Scroll to the top or bottom, or up or down, not "${where}"`);
  pane.scrollTo({ top, behavior: "instant" });
}

page.scroll = (element, where) => {
  const panes = [...descendants(element ?? document.documentElement), ...lineage(element)];
  scrollPane(panes.find(scrolls) ?? document.scrollingElement, where);
};

page.scrollOn = () => {
  for (const pane of descendants(document.documentElement).filter(scrolls)) scrollPane(pane, "down");
};
