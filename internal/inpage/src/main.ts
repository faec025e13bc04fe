// The script that darn itself runs in each frame, in a world of its own where the browser has one.

import { install } from './calls';
import { listenForChoices } from './intents/controls';
import { survey } from './intents/survey';
import { members, owners, things } from './intents/things';
import { paintedText } from './mask';
import { alterNew, alterShown, emptyList, lists } from './sabotage';

if (install({ paintedText, alterNew, alterShown, lists, emptyList, survey, owners, things, members })) listenForChoices();
