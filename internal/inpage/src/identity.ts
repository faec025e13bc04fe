// Confirming that the element which a locator found is still the recorded one.
//
// It must be the same sort of control under the same name, and not in another row or
// dialog or in the place of a look-alike. New ids and classes and a move do not matter, nor
// does a count, a date or a generated id in its texts, unless the step spells that out.
// This is strict: where it says no, darn's healing may yet say yes.

import { plainName, rowWords, steady, withoutCounter } from './labels';
import type { Fingerprint, Traits } from './types';
import { holds, words } from './words';

/** What a plan holds where the page showed a password. */
const MASK = '•••';
/** Names of controls that act on the whole page, so that the row they happen to be in does not matter. */
const PAGE_ACTION = /\b(log ?(in|out|on|off)|sign ?(in|out|up)|register|search|check ?out)\b/;
/** Names of buttons that only dismiss a dialog, so that its question does not matter. */
const LEAVES = /^(close|cancel|dismiss|[×✕✖x])$/;

/** Controls that are used in the same way. Text and containers have no family. */
function familyOf({ tag, role = '', type = '' }: Traits): string {
  if (tag === 'input' && /^(submit|button|reset|image)$/.test(type)) return 'press';
  if (tag === 'input' && /^(checkbox|radio)$/.test(type)) return type;
  if (/^(button|link|menuitem|tab|option|treeitem)$/.test(role)) return 'press';
  if (/^(checkbox|switch|menuitemcheckbox)$/.test(role)) return 'checkbox';
  if (/^(radio|menuitemradio)$/.test(role)) return 'radio';
  if (tag === 'input' || /^(textbox|searchbox|spinbutton|slider)$/.test(role)) return 'type';
  if (/^(combobox|listbox|radiogroup)$/.test(role) || (tag === 'fieldset' && role === 'group')) return 'pick';
  if (!/^(|generic|none|presentation|img|image|listitem)$/.test(role)) return '';
  return /^(a|button|summary|option)$/.test(tag) ? 'press' : ({ textarea: 'type', select: 'pick' }[tag] ?? '');
}

/** Drops an identifier with a digit, which is probably generated or a position in a list. */
const lasting = (identifier = ''): string => (/\d/.test(identifier) ? '' : identifier);
const agree = (a = '', b = ''): boolean => a !== '' && a === b;
const clash = (a = '', b = ''): boolean => a !== '' && b !== '' && a !== b;
const inDialog = (traits: Traits): boolean => !!traits.dialog || traits.landmark === 'dialog';
const destination = ({ href = '' }: Traits): string => (href === '#' ? '' : href);

function overlap(a: string[], b: string[]): number {
  const [ours, theirs] = [new Set(a), new Set(b)];
  return ours.size + theirs.size ? (2 * [...ours].filter(word => theirs.has(word)).length) / (ours.size + theirs.size) : 0;
}

/** The marks that an author gives an element, each as a test that two elements share it. */
const MARKS: ((a: Traits, b: Traits) => boolean)[] = [
  (a, b) => agree(lasting(a.id), b.id),
  (a, b) => agree(lasting(a.test_id), b.test_id),
  (a, b) => agree(lasting(a.field), b.field) && (a.value ?? '') === (b.value ?? ''),
  (a, b) => agree(destination(a), destination(b)),
];

class Recorded {
  readonly name: string;
  /** The look-alikes of the same name. */
  readonly twins: Traits[];

  constructor(readonly was: Fingerprint) {
    this.name = this.nameOf(was);
    this.twins = (was.look_alikes ?? []).filter(other => this.nameOf(other) === this.name);
  }

  /** The name to compare. It is empty for an element that a check reads and that was recorded with no label. */
  nameOf(traits: Traits): string {
    return this.was.reads && !this.was.name ? '' : plainName(traits.name || traits.alt || traits.title || '');
  }

  /** Whether the live element has the recorded id, test id, field name or address, and no look-alike had that too. */
  marked(now: Traits): boolean {
    return MARKS.some(shares => shares(this.was, now) && !this.was.look_alikes?.some(other => shares(this.was, other)));
  }

  /** A count beside the name may change, unless the number is what told it from others or the step spelled it out. */
  keepsName(now: Traits, spoken: string): boolean {
    const squashed = (name: string): string => name.replaceAll(' ', '');
    const is = this.nameOf(now);
    if (squashed(is) === squashed(this.name)) return true;
    const uncounted = squashed(withoutCounter(this.name));
    const numbered = this.was.look_alikes?.some(other => this.nameOf(other) !== this.name && squashed(withoutCounter(this.nameOf(other))) === uncounted);
    const choice = /^\d/.test(this.name) && (/checkbox|radio/.test(familyOf(this.was)) || this.was.role === 'option');
    const spelled = this.name.match(/\d+/g)?.some(number => holds(spoken, number) && !holds(is, number));
    return squashed(withoutCounter(is)) === uncounted && !numbered && !choice && !spelled;
  }

  keepsNamelessMarks(now: Traits): boolean {
    const { was } = this;
    if (this.nameOf(now) || clash(lasting(was.test_id), now.test_id) || clash(lasting(was.field), now.field)) return false;
    if (clash(lasting(destination(was).split('?')[0]), destination(now).split('?')[0]) || (!was.row && !was.reads && clash(was.value, now.value))) return false;
    // The icon of a message that a check reads may change with the message.
    return !!was.reads || (was.icon ?? '') === (now.icon ?? '');
  }

  /**
   * Whether the row is part of the element's identity. It is for a "Delete" button, even in a table of one row, but not
   * for a "Blue mug" link.
   */
  knownByRow(now: Traits): boolean {
    const { was } = this;
    if (!was.row || plainName(was.row) === this.name) return false;
    if (!this.name || this.twins.length) return true;
    return familyOf(was) !== '' && !/\d/.test(this.name) && !PAGE_ACTION.test(this.name) && !agree(destination(was), destination(now));
  }

  keepsRow(now: Traits): boolean {
    const row = this.was.row ?? '';
    // The "row" of a value that a check reads is often another value, which may change. Its id or the like is enough.
    if (row === now.row || !this.knownByRow(now) || (this.was.reads && this.marked(now))) return true;
    // Ignore times and dates in the row, unless only they told it from another row.
    return rowWords(row) === rowWords(now.row ?? '') && !this.twins.some(twin => twin.row !== row && rowWords(twin.row ?? '') === rowWords(row));
  }

  keepsDialog(now: Traits): boolean {
    const { was } = this;
    if (inDialog(was) !== inDialog(now)) return familyOf(was) !== 'press' || MARKS.some(shares => shares(was, now));
    if (was.asks && !LEAVES.test(this.name) && plainName(was.asks) !== plainName(now.asks ?? '')) return false;
    return !clash(was.dialog, now.dialog) || withoutCounter(plainName(was.dialog ?? '')) === withoutCounter(plainName(now.dialog ?? ''));
  }

  /**
   * If its heading told the element from a twin, the heading must be the same. isTwin is not enough, as only a few
   * twins are recorded.
   */
  keepsSection(now: Traits): boolean {
    const { was } = this;
    if (!clash(was.section, now.section) || agree(was.row, now.row) || this.marked(now) || (was.reads && !was.name)) return true;
    const byHeading = this.twins.some(twin => clash(twin.section, was.section) && twin.role === was.role && twin.landmark === was.landmark);
    return !byHeading || withoutCounter(plainName(was.section ?? '')) === withoutCounter(plainName(now.section ?? ''));
  }

  /**
   * Whether the live element is more like a recorded twin than like the recorded element. Position is not compared,
   * since a twin takes that over when the element is deleted.
   */
  isTwin(twin: Traits, now: Traits): boolean {
    const { was } = this;
    const favour = (trait: (traits: Traits) => string | undefined): number => {
      const is = trait(now);
      return is ? Number(is === trait(was)) - Number(is === trait(twin)) : 0;
    };
    // The row or dialog outweighs any id or class, which a neighbour may have inherited with the position.
    const place = favour(t => t.row) + favour(t => t.dialog) + favour(t => String(inDialog(t)));
    const around = favour(t => t.section) + favour(t => t.landmark);
    const otherKind = !this.name && now.tag === was.tag && now.tag !== twin.tag && (now.role ?? '') !== (twin.role ?? '');
    if (place < 0 || (place === 0 && around < 0 && !this.marked(now) && !otherKind)) return true;
    const marks = favour(t => lasting(t.id)) + favour(t => lasting(t.test_id)) + favour(t => lasting(t.field)) + favour(t => lasting(t.value)) + favour(t => t.icon);
    const classes = overlap(steadyClasses(was), steadyClasses(now)) - overlap(steadyClasses(twin), steadyClasses(now));
    const lead = 8 * place + 4 * marks + 3 * (around + favour(destination) + favour(t => t.role || 'none'))
      + 2 * (favour(t => lasting(t.form)) + classes) + favour(t => t.tag) + favour(t => t.type);
    if (Math.abs(lead) >= 1) return lead < 0;
    const near = (traits: Traits): number => overlap(words(traits.near ?? ''), words(now.near ?? ''));
    return near(was) - near(twin) <= -0.15;
  }
}

/** Leaves out the classes that tell a state or a place in a list, which a neighbour inherits. */
function steadyClasses({ classes = [] }: Traits): string[] {
  return classes.filter(name => !/^(active|selected|current|first|last|odd|even|open|hover|focus|focused|disabled|checked|show|visible)$/.test(name)).flatMap(words);
}

/**
 * A plan holds MASK where a text showed a secret. Where a live text matches the rest, replaces it with the recorded
 * one, so that they compare as equal.
 */
function masked(was: Traits, now: Traits): Traits {
  const fits = (recorded: string, live: string): boolean =>
    new RegExp(`^${recorded.split(MASK).map(part => part.replace(/\W/g, '\\$&')).join('.+')}$`, 's').test(live);
  const hidden = Object.entries(was).filter(([key, text]) => typeof text === 'string' && text.includes(MASK) && fits(text, String(now[key as keyof Traits])));
  return { ...now, ...Object.fromEntries(hidden) };
}

/**
 * Where a live text differs only in an id or date, as "Order 1042" does from "Order 1017", replaces it with the
 * recorded one. It does not if that id told the element from a look-alike.
 */
function steadied(was: Fingerprint, now: Traits, spoken: string): Traits {
  const chosen = /checkbox|radio/.test(familyOf(was)) || was.role === 'option';
  const same = (['name', 'row', 'section', 'dialog', 'asks'] as const).filter(key => {
    const recorded = was[key] ?? '';
    if (recorded === now[key] || !/\d|ago/.test(recorded) || (key === 'name' && chosen)) return false;
    const lasts = (text = ''): string => steady(text, spoken, key === 'dialog' || key === 'asks');
    const alike = (other: Traits): boolean => lasts(other[key]) === lasts(recorded);
    return alike(now) && !was.look_alikes?.some(other => other[key] !== recorded && alike(other));
  });
  return { ...now, ...Object.fromEntries(same.map(key => [key, was[key]])) };
}

/** What the step says of its element. */
export interface Said {
  /** Its words for the element and for the place. */
  words?: string;
  /** The element is known to be in the row or section that the step names, so the recorded row and section are not compared. */
  placed?: boolean;
}

export function isSame(fingerprint: Fingerprint, live: Traits, said: Said = {}): boolean {
  const spoken = plainName(`${said.words ?? ''} ${fingerprint.spoken ?? ''}`);
  const now = steadied(fingerprint, masked(fingerprint, live), spoken);
  const was = said.placed ? { ...fingerprint, row: now.row, section: now.section, look_alikes: [] } : fingerprint;
  const recorded = new Recorded(was);
  return familyOf(was) === familyOf(now)
    && (recorded.name ? recorded.keepsName(now, spoken) : recorded.keepsNamelessMarks(now))
    && recorded.keepsRow(now) && recorded.keepsDialog(now) && recorded.keepsSection(now)
    && !recorded.twins.some(twin => recorded.isTwin(twin, now));
}
