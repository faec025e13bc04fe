// The fields of a form, with what each will accept.

import { formOf, openDialog } from './context';
import { adopt, attr, contains, focused } from './dom';
import { nameOf } from './names';
import { codeNames, isDisabled, takesValue } from './roles';
import { drawn, isFileInput, isSeen, isUsable } from './visible';

export interface Blank {
  ref: number;
  name: string;
  /** Words from its id, name and autocomplete attributes. */
  hints: string;
  type: string;
  group: string;
  pattern: string;
  placeholder: string;
  min: string;
  max: string;
  step: string;
  min_length: number;
  max_length: number;
}

/** The fields of an area or, with none, of the form that has the focus or else the most fields. */
export function formFields(area: Element | null): Element[] {
  const open = drawn().filter(el => takesValue(el) && !isFileInput(el) && isSeen(el) && isUsable(el) && !isDisabled(el) && !el.matches('[readonly], [role=radiogroup], [role=listbox]'));
  const within = area ?? openDialog();
  if (within) return open.filter(el => contains(within, el));
  const forms = new Map<Element | null, Element[]>();
  for (const el of open) forms.set(formOf(el), [...(forms.get(formOf(el)) ?? []), el]);
  const active = focused();
  const largest = [...forms.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  const current = active && formOf(active) && forms.get(formOf(active));
  return current && current.length > 1 ? current : largest;
}

export function blankOf(el: Element): Blank {
  return {
    ref: adopt(el),
    name: nameOf(el),
    hints: [...codeNames(el).slice(0, 2).flat(), attr(el, 'autocomplete'), attr(el, 'inputmode')].join(' '),
    type: el instanceof HTMLInputElement && attr(el, 'role') !== 'combobox' ? el.type : attr(el, 'role') || el.localName,
    group: attr(el, 'name'),
    pattern: attr(el, 'pattern'),
    placeholder: attr(el, 'placeholder'),
    min: attr(el, 'min'),
    max: attr(el, 'max'),
    step: attr(el, 'step'),
    min_length: Number(attr(el, 'minlength')) || 0,
    max_length: Number(attr(el, 'maxlength')) || 0,
  };
}
