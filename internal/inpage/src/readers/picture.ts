// The first half of a picture check: is the page or element there to be pictured? The second half is in pictures/.

import { isSeen } from '../visible';
import type { Asked, Reader, Seen } from './reader';

function ready({ check, question }: Asked, shows: boolean): Seen {
  // A pass here has compared nothing yet. It would be a false pass for an adapter that does not go on to take the
  // picture.
  if (!question.camera || check.not || (check.op ?? 'equals') !== 'equals') throw new Error('darn: a picture cannot be compared in this way, or by this export');
  return { matches: shows, observed: shows ? '' : 'not visible', fault: `${question.subject?.name} is not visible` };
}

export const picture: Reader = { addOn: 'pictures', page: asked => ready(asked, true), element: (el, asked) => ready(asked, isSeen(el)) };
