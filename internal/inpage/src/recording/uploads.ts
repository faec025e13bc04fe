// The files that a person gives to a page. A page is not told where they are, so their content goes to Go.

import type { Click } from './clicks';
import { type Deed, name, type Named, newDeed, tell } from './deeds';

const LARGEST_FILE = 25 << 20;

/** The button that last opened the chooser of a hidden input. */
let opener: { input: Element; button: Named; id: number } | null = null;

export function openedChooser(input: Element, { el, deed }: Click): void {
  opener = { input, button: name(el, 'upload'), id: deed.id };
}

function encoded(file: File): Promise<string | undefined> {
  return new Promise(resolve => {
    if (file.size > LARGEST_FILE) return resolve(undefined);
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result.slice(reader.result.lastIndexOf(',') + 1) : undefined);
    reader.readAsDataURL(file);
  });
}

/** Tells the names at once, in case the page is about to be left. */
export async function uploaded(files: File[], more: Partial<Deed>): Promise<void> {
  if (!files.length) return;
  const deed = tell(newDeed('upload', { ...more, files: files.map(file => ({ name: file.name })) }));
  tell({ ...deed, files: await Promise.all(files.map(async file => ({ name: file.name, data: await encoded(file) }))) });
}

export function choseFiles(input: HTMLInputElement): void {
  const by = opener?.input === input ? opener : null;
  void uploaded([...(input.files ?? [])], { subject: by?.button.targets.length ? by.button : name(input, 'upload'), replaces: by ? [by.id] : [] });
}
