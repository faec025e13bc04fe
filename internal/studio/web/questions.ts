// The live browser's own dialogs and its file chooser, which its picture does not show.

import { attempt, byId } from './dom';
import { call, on } from './link';
import type { Question } from './protocol';

const [dialog, answer, chooser] = [byId<HTMLDialogElement>('question'), byId<HTMLInputElement>('answer'), byId<HTMLInputElement>('chooser')];
const MOST_BYTES = 30e6;
let asked: Question | null = null;

function encoded(file: File): Promise<{ name: string; data: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).replace(/^.*,/, '') });
    reader.onerror = () => reject({ message: `${file.name} cannot be read` });
    reader.readAsDataURL(file);
  });
}

async function reply(accept: boolean): Promise<void> {
  const files = accept ? [...(chooser.files ?? [])] : [];
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    await reply(false);
    throw { message: 'the studio can pass on files of up to 30 MB', hint: 'Write an Upload step for a larger one.' };
  }
  if (asked) await call('reply', { id: asked.id, accept, text: answer.value, files: await Promise.all(files.map(encoded)) });
}

on('state', ({ question }) => {
  if (question?.id === asked?.id) return;
  if (!(asked = question)) return dialog.close();
  const wantsFiles = asked.type.startsWith('file');
  byId('question-title').textContent = wantsFiles ? 'The page asks for a file' : asked.type === 'alert' ? 'The page says' : 'The page asks';
  byId('question-text').textContent = asked.type === 'beforeunload' ? 'Leave this page?' : asked.message;
  Object.assign(answer, { hidden: asked.type !== 'prompt', value: asked.default });
  Object.assign(chooser, { hidden: !wantsFiles, multiple: asked.type === 'files', value: '' });
  byId('dismiss').hidden = asked.type === 'alert';
  dialog.showModal();
});

function onReply(target: HTMLElement, type: string, accept: boolean): void {
  target.addEventListener(type, event => {
    if (event.target !== target && type === 'cancel') return;
    event.preventDefault();
    attempt(() => reply(accept));
  });
}

onReply(dialog, 'submit', true);
onReply(chooser, 'change', true);
onReply(dialog, 'cancel', false);
onReply(byId('dismiss'), 'click', false);
