// Whether a text or a colour tells of an error, a success or an empty list.

import { styleOf } from './dom';

const FAILURE = new RegExp(
  String.raw`\b(errors?|fail(s|ed|ure)?|invalid|incorrect|wrong|denied|forbidden|unauthori[sz]ed|refused|rejected|declined|expired|missing|required|must|sorry|oops`
  + String.raw`|unable|unavailable|unsuccessful|exception|problem|cannot|not|no such|already (exists?|taken|in use|registered)|too (long|short|many|large|weak)`
  + String.raw`|please (enter|provide|fill|select|choose|correct|try)|try again|[45]\d\d)\b|n['’]t\b|fehler|ungültig|erreur|invalide|erro|inválid|ошибка|错误|エラー|오류`, 'i');
const SUCCESS = /\b(success(ful|fully)?|succeeded|saved|added|created|updated|changed|thanks?|welcome|confirmed|completed?|sent|submitted|deleted|removed|registered|placed|booked|done|received|published|uploaded|subscribed|applied|approved|stored)\b|erfolgreich|succès|éxito|sucesso|успешно|成功/i;

export const tellsOfFailure = (text: string): boolean => FAILURE.test(text);

/** "Could not be saved" is no success, but "Saved. Do not close this window" is. */
export const tellsOfSuccess = (text: string): boolean => text.split(/[.!\n]\s*/).some(sentence => SUCCESS.test(sentence) && !FAILURE.test(sentence));

/** Whether a text says that a list has nothing in it. */
export const saysEmpty = (text: string): boolean => /\b(is empty|empty (cart|basket|list)|no (items|results|products|entries)|nothing (here|in|to)|0 items)\b/i.test(text);

/** The red, green and blue of a colour in any of CSS's notations. */
export function channels(colour: string): number[] {
  if (colour.startsWith('rgb')) return (colour.match(/[\d.]+/g) ?? []).map(Number);
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas) return [];
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data];
}

const reds = new Map<string, boolean>();

export function isRed(el: Element): boolean {
  const colour = styleOf(el).color;
  if (!reds.has(colour)) {
    const [red, green, blue] = channels(colour);
    reds.set(colour, red > 130 && red > green * 1.8 && red > blue * 1.6 && green < 125);
  }
  return reds.get(colour) ?? false;
}
