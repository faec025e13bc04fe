// Every reader, by its name in the catalogue of steps.

import type { Check } from '../protocol';
import { accessibility } from './accessibility';
import { brokenImages, brokenLinks, consoleErrors, dialog, download, failedRequests } from './browser';
import { attribute, headers, options, part, position, state } from './elements';
import { emailReaders } from './email';
import { downloadText } from './files';
import { layout, overlap, scrollbar } from './layout';
import { only, times } from './lists';
import { clipboard, cookie, storage } from './kept';
import { content, error, outcome, session } from './outcome';
import { picture } from './picture';
import type { Reader } from './reader';
import { number, text, value } from './text';
import { load, page, pageStatus, title, url } from './whereabouts';

const all = (): Record<string, Reader> => ({
  text, value, number, state, attribute, headers, options, part, position, error, outcome, session, content,
  url, title, page, load, page_status: pageStatus, dialog, download,
  console_errors: consoleErrors, failed_requests: failedRequests, broken_images: brokenImages, broken_links: brokenLinks,
  download_text: downloadText, ...emailReaders(),
  layout, overlap, scrollbar, accessibility, picture, window_picture: picture,
  only, times,
  cookie, local_storage: storage, session_storage: storage, clipboard,
  // A count reads nothing of its elements.
  count: {},
});

export function readerOf({ of }: Check): Reader {
  if (!Object.hasOwn(all(), of)) throw new Error(`darn: the engine has no reader for "${of}"`);
  return all()[of];
}
