// The page script's side of a snapshot. The library itself is an add-on.

import { addOnOf, hasAddOn } from '../addons';
import { adopt } from '../dom';
import type { take } from './capture';
import type { Snapshot } from './format';

/** Null says that the add-on must be loaded first. */
export const snapshot = (): Snapshot | null => (hasAddOn('snapshot') ? addOnOf<{ take: typeof take }>('snapshot').take(adopt) : null);
