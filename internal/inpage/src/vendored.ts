// The one script that every export carries. It defines the global "darn": see protocol.ts.

import './listeners';
import './probe';
import { install } from './calls';
import { errors } from './messages';
import { writtenText } from './text';
import { watchPage } from './watcher';

/** What a failed test prints of its page. */
const evidence = (): object => ({ errors: errors().map(({ text }) => text), text: writtenText(document.body ?? document.documentElement) });

if (install({ evidence })) watchPage();
