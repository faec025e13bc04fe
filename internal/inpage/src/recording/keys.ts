// A person's keys. Those that edit a field are in its value, and the others are steps if the page answers them.

import { focused, forget } from '../dom';
import { isCheckable, isControl, isPressable } from '../roles';
import { isFileInput, isToggle } from '../visible';
import { activeOption, choiceOf, listIsOpen, onTheWay, turnTo } from './choices';
import { clickOn, tellClick, wasToggled } from './clicks';
import { name, newDeed, tell } from './deeds';
import { beforeTyping, contentOf, fieldAt, isDrawn, leaveField, selected, targetOf, toggling, typed } from './fields';
import { forgetVisits } from './hovering';
import { logsIn } from './login';
import { mark } from './pointing';
import { dropResponse, endInput, Response } from './response';
import { choseFiles } from './uploads';

const NO_KEY = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|)$/;
const EDITS = /^(.|Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight)$/u;
const EDITING_SHORTCUT = /^([acvxyz]|\w{2,})$/i;
/** A page that draws a field itself takes a moment to show a key in it. */
const DRAWING_MS = 50;

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = { Control: ctrlKey, Meta: metaKey, Alt: altKey, Shift: shiftKey && (key.length > 1 || ctrlKey || metaKey) };
  return [...Object.entries(held).filter(([, on]) => on).map(([modifier]) => modifier), key].join('+');
}

/** AltGr, which types a character, may be reported as Control and Alt. */
const edits = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean => EDITS.test(key) && (!(ctrlKey || metaKey) || altKey || EDITING_SHORTCUT.test(key));

function presses(el: Element, chord: string): boolean {
  if (chord === ' ') return (isPressable(el) && el.localName !== 'a') || isCheckable(el);
  return chord === 'Enter' && isPressable(el);
}

/** Looks again at a field whose page may change it without saying so. */
function reread(field: Element): void {
  const before = contentOf(field);
  setTimeout(() => {
    forget();
    if (field.isConnected && contentOf(field) && contentOf(field) !== before) typed(field);
  }, DRAWING_MS);
}

function keyDown(event: KeyboardEvent): void {
  if (NO_KEY.test(event.key ?? '') || event.isComposing) return;
  const [el, chord] = [focused(), chordOf(event)];
  const field = fieldAt(el);
  endInput();
  forgetVisits();
  if (field && isDrawn(field)) reread(field);
  if (field && edits(event)) return beforeTyping(field);
  const option = el && chord === 'Enter' ? (activeOption(el) ?? el) : null;
  const choice = option && choiceOf(option);
  if (choice) return leaveField(), void tell(choice);
  if (el && !field && presses(el, chord)) {
    const click = clickOn(el);
    return click ? tellClick(click) : undefined;
  }
  if (el instanceof HTMLSelectElement || (field && isDrawn(field) && /^Arrow|^Page/.test(chord))) return;
  // An Escape that only closes a dropdown is not recorded, since a Select step closes the list itself.
  if (chord === 'Escape' && listIsOpen()) return turnTo(null);
  pressed(el, field, chord);
}

function pressed(el: Element | null, field: Element | null, chord: string): void {
  const subject = el && (field || isControl(el)) ? name(field ?? el, 'state') : undefined;
  const deed = newDeed('press', { subject, value: chord });
  onTheWay(deed);
  if (chord === 'Enter' && el instanceof HTMLInputElement) {
    leaveField();
    tell({ ...deed, login: logsIn(el) ? 'submit' : undefined });
    return;
  }
  const [response, before] = [new Response(field ? null : el), field && contentOf(field)];
  if (!field || !chord.endsWith('Enter')) return void response.decides(deed);
  // In a text of several lines, Enter is a step only where it sends the text.
  dropResponse();
  tell({ ...deed, doubtful: true });
  setTimeout(() => {
    forget();
    if (chord.startsWith('Shift') || (field.isConnected && contentOf(field).trim() && (contentOf(field) !== before || isDrawn(field)) && chord === 'Enter')) return;
    leaveField();
    tell(deed);
  }, DRAWING_MS);
}

/** A value has changed, by keys or otherwise. */
export function input(event: Event): void {
  const el = targetOf(event);
  const field = fieldAt(el);
  if (!el) return;
  if (el instanceof HTMLSelectElement) selected(el);
  else if (isFileInput(el)) choseFiles(el);
  else if (isToggle(el) && event.isTrusted && !wasToggled(el)) dropResponse(), tell(toggling(el, el.checked));
  else if (field && (event.isTrusted || el.matches('[type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color], [type=range]'))) typed(field);
}

export const KEYS: Record<string, (event: never) => void> = {
  keydown: keyDown,
  keyup: (event: KeyboardEvent) => event.key === 'Alt' && mark(null),
  beforeinput: (event: Event) => { const field = fieldAt(targetOf(event)); if (field) beforeTyping(field), isDrawn(field) && reread(field); },
  paste: (event: Event) => { const field = fieldAt(targetOf(event)); if (field && isDrawn(field)) reread(field); },
};
