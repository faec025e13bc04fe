// The script that darn itself runs in each frame, in a world of its own where the browser has one.

import { install } from './calls';

install();
