// All that an intent step looks at before it chooses a control. The choosing is in Go.

import { landmarkOf, openDialog } from '../context';
import { adopt, attr, closest, element, parentOf } from '../dom';
import { formFields } from '../form';
import { inSiteFrame, mainHeadings } from '../health';
import { errors } from '../messages';
import { nameOf } from '../names';
import { isClickable, isControl } from '../roles';
import { shortText, writtenText } from '../text';
import { tellsOfFailure } from '../tone';
import { drawn, isFileInput, isSeen } from '../visible';
import { tidy } from '../words';
import { type Control, controlOf, isColumnHead } from './controls';

const MOST_SHOWN = 1500;
const MOST_HIDDEN = 400;
const MOST_LINES = 600;

export interface Survey {
  controls: Control[];
  /** The fields of the area that was asked about or, with none, of the page's main form. */
  form: number[];
  path: string;
  title: string;
  headings: string[];
  /** What the site calls itself. */
  site: string[];
  lines: string[];
  /** The lines that sound like a failure, whatever their style. */
  doubts: string[];
  errors: string[];
  dialog: string;
}

function isOffered(el: Element): boolean {
  if (isFileInput(el) || el.matches('option, [role=radiogroup], [role=listbox], input[readonly]:not([role=combobox]), textarea[readonly]')) return false;
  if (isControl(el)) return true;
  if (isColumnHead(el)) return !el.querySelector('a, button, input');
  return isClickable(el) && el.localName !== 'label' && !closest(parentOf(el), isControl);
}

export function survey({ ref }: { ref: number }): Survey {
  const shown = drawn().filter(el => isOffered(el) && isSeen(el)).slice(0, MOST_SHOWN);
  const hidden = [...document.querySelectorAll('a, button, [role=menuitem], [role=option], input:is([type=submit], [type=checkbox], [type=radio])')].filter(el => !isSeen(el)).slice(0, MOST_HIDDEN);
  const logo = shown.find(el => el instanceof HTMLAnchorElement && inSiteFrame(el) && landmarkOf(el) !== 'footer' && el.pathname === '/' && !attr(el, 'href').startsWith('#'));
  const lines = writtenText(document.body ?? document.documentElement).split('\n').map(tidy).filter(Boolean).slice(0, MOST_LINES);
  const dialog = openDialog();
  return {
    controls: [...shown, ...hidden].map(controlOf), form: formFields(ref ? element(ref) : null).map(adopt),
    path: location.pathname + location.search + location.hash, title: document.title, headings: mainHeadings().map(shortText),
    site: [logo ? nameOf(logo) : '', ...document.title.split(/\s+[|·•:›»–—-]+\s+/).slice(-1)].filter(Boolean),
    lines, doubts: lines.filter(tellsOfFailure), errors: errors().map(({ text }) => text), dialog: dialog ? tidy(writtenText(dialog)) : '',
  };
}
