// The one script that every export carries. It defines the global "darn": see protocol.ts.

import './probe';
import { install } from './calls';
import { watchPage } from './watcher';

if (install()) watchPage();
