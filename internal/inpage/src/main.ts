// The script that darn itself runs in each frame, in a world of its own where the browser has one.

import { install } from './calls';
import { alterNew, alterShown, emptyList, lists } from './sabotage';

install({ alterNew, alterShown, lists, emptyList });
