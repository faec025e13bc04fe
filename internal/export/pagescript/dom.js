// The page as it is rendered: shadow roots and slots flattened, hidden parts left out.

const MODAL = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
const BUTTON_INPUT = "input[type=submit], input[type=button], input[type=reset]";
const TOGGLE = "input[type=checkbox], input[type=radio]";
// Marks a place where a reader may or may not see a space.
const GAP = "\u2063";

const squeeze = (text) => (text ?? "").replaceAll(GAP, " ").replace(/\s+/g, " ").trim();
const shadowOf = (host) => host.shadowRoot ?? shadowRoots.get(host);
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...(shadowOf(element) ?? element).childNodes];
}

/** The element and its ancestors, innermost first. */
function lineage(element) {
  const all = [];
  for (let node = element; node; node = parentOf(node)) all.push(node);
  return all;
}

/** The element and everything in it, in page order. */
function descendants(element, all = []) {
  if (!element) return all;
  all.push(element);
  for (const child of childrenOf(element)) {
    if (child instanceof Element) descendants(child, all);
  }
  return all;
}

/** Whether an element cuts off all of its content. */
function folded(element, style = getComputedStyle(element)) {
  if (element === document.body || element === document.documentElement) return false;
  if (style.display === "contents" || style.display === "inline") return false;
  const box = element.getBoundingClientRect();
  const placed = style.position === "absolute" || style.position === "fixed";
  return (
    (box.height <= 1 && style.overflowY !== "visible") ||
    (box.width <= 1 && style.overflowX !== "visible") ||
    (placed && (box.right + scrollX < -999 || box.bottom + scrollY < -999))
  );
}

function hasBox(element) {
  const style = getComputedStyle(element);
  if (style.display === "contents") return [...element.children].some(hasBox);
  if (style.visibility !== "visible" || !element.checkVisibility()) return false;
  const box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return !folded(element, style) && [...element.children].some(hasBox);
  const chain = lineage(element);
  const fixed = chain.findIndex((node) => getComputedStyle(node).position === "fixed");
  return !chain.slice(0, fixed < 0 ? undefined : fixed + 1).some((node) => folded(node));
}

const opaque = (element) => lineage(element).every((node) => getComputedStyle(node).opacity !== "0");

/** What a person sees and clicks for a control: itself, then its labels if it may be styled away. */
function faces(element) {
  if (element.matches("option")) return [element.closest("select") ?? element];
  if (!element.matches(`${TOGGLE}, input[type=file]`)) return [element];
  const drawnBeside = element.labels.length || !hasBox(element) || opaque(element) ? [] : [parentOf(element)];
  return [element, ...element.labels, ...drawnBeside];
}

const displayed = (element) => faces(element).some(hasBox);

function visible(element) {
  if (element.matches(TOGGLE) && hasBox(element)) return opaque(parentOf(element));
  return faces(element).some((face) => hasBox(face) && opaque(face));
}

function transformed(text, style) {
  if (style.textTransform === "uppercase") return text.toUpperCase();
  if (style.textTransform === "lowercase") return text.toLowerCase();
  if (style.textTransform !== "capitalize") return text;
  return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
}

/** The visible text of an element, as [written, displayed]. What can be typed over is left out. */
function textOf(root) {
  const forms = ["", ""];
  const add = (text, style) => {
    forms[0] += text;
    forms[1] += style ? transformed(text, style) : text;
  };
  const visit = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0" || folded(element, style)) return;
    if (element.matches("script, style, noscript, iframe, title, desc, video, audio, canvas")) return;
    const shown = style.visibility === "visible";
    const inline = style.display === "inline" || style.display === "contents";
    const edge = element.matches("br, text") ? " " : inline ? "" : style.display.startsWith("inline") ? GAP : " ";
    add(edge);
    if (element.matches("select")) {
      const options = element.multiple || element.size > 1 ? element.options : element.selectedOptions;
      if (shown) add([...options].map((option) => option.label).join(" "), style);
    } else if (element.matches("input, textarea")) {
      const fixed = (element.readOnly || element.disabled) && !element.matches(`${TOGGLE}, [type=password], [type=file]`);
      if (shown && (fixed || element.matches(BUTTON_INPUT))) add(element.value, style);
    } else if (style.contentVisibility !== "hidden") {
      const closed = element.matches("details:not([open])");
      for (const child of childrenOf(element)) {
        if (closed && child.localName !== "summary") continue;
        if (child instanceof Element) visit(child);
        else if (child instanceof Text && shown) add(child.data, style);
      }
    }
    add(edge);
  };
  if (root && opaque(root)) visit(root);
  return forms;
}

const isTextField = (element) => element.matches(`textarea, input:not(${BUTTON_INPUT}, ${TOGGLE})`);

page.text = (element) => {
  if (element && isTextField(element)) return [element.value, element.value];
  const forms = textOf(element ?? document.body ?? document.documentElement);
  // An icon or an image is read by its name.
  const name = element?.isContentEditable ? null : (element?.ariaLabel ?? element?.getAttribute("alt"));
  return name && !squeeze(forms[0]) ? [name, name] : forms;
};

page.values = (element) => {
  if (element.matches("select")) {
    const chosen = [...element.selectedOptions];
    const labels = chosen.map((option) => option.label);
    return [labels.join(", "), ...labels, ...chosen.map((option) => option.value)];
  }
  if (element.matches("input[type=file]")) return [[...element.files].map((file) => file.name).join(", ")];
  if (element.matches("input, textarea, output")) return [element.value];
  const inner = descendants(element).filter((node) => node.matches("input:checked, textarea, input[type=text]"));
  const held = inner.flatMap((field) => [...(field.checked ? [...field.labels].map((l) => l.innerText) : []), field.value]);
  return [...held.filter(Boolean), ...(inner.some((field) => field.checked) ? [] : textOf(element))];
};

page.attribute = (element, name) => {
  if (!element.hasAttribute(name)) return [];
  const resolved = ["href", "src", "action"].includes(name) && typeof element[name] === "string";
  return resolved ? [element.getAttribute(name), element[name]] : [element.getAttribute(name)];
};

page.frames = (element) =>
  descendants(element ?? document.documentElement).filter((node) => node.matches("iframe, frame") && visible(node));

page.modal = () => descendants(document.body).findLast((node) => node.matches(MODAL) && visible(node)) ?? null;

page.errors = () => {
  const messages = descendants(document.body)
    .filter((node) => node.matches("[role=alert], [class*=alert i], [class*=error i], [class*=invalid i]"))
    .filter(visible)
    .map((node) => squeeze(textOf(node)[0]));
  return [...new Set(messages)].filter(Boolean).slice(0, 10);
};

const disabled = (element) =>
  element.matches(":disabled") || lineage(element).some((node) => node.ariaDisabled === "true");

function focused() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}

/** Whether a control is on, or null if it does not say. */
function checked(element) {
  const box = element.matches(TOGGLE) ? element : (element.control ?? element.querySelector(TOGGLE));
  const said = element.ariaChecked ?? element.ariaPressed;
  if (said !== null && box !== element) return said === "true";
  return box?.checked ?? null;
}

const STATES = {
  checked,
  enabled: (element) => !disabled(element),
  focused: (element) => lineage(focused()).includes(element),
  empty: (element) => squeeze(element.matches("select") || isTextField(element) ? element.value : textOf(element)[0]) === "",
  selected: (element) =>
    element.selected === true ||
    (checked(element) ??
      (element.ariaSelected === "true" ||
        (element.ariaCurrent ?? "false") !== "false" ||
        (element.ariaSelected === null && element.matches(".selected, .active, .current, li.active > *")))),
  expanded: (element) => element.ariaExpanded === "true" || element.matches("details[open], details[open] > summary"),
  required: (element) => element.required === true || element.ariaRequired === "true",
  editable: (element) =>
    !disabled(element) &&
    (element.isContentEditable || (element.matches("input, textarea, select") && !element.readOnly)),
  invalid: (element) => element.ariaInvalid === "true" || element.validity?.valid === false,
};

page.state = (element, state) => STATES[state](element);
