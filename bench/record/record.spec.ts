// Playwright drives each flow in a browser that darn record has joined. A flow passes if its spec
// replays green unedited and has no selector. The specs are printed, to be read.

import { chromium, expect, type Page, test } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { FLOWS } from './flows';

const { DARN = 'darn', CDP_URL = '' } = process.env;

for (const [app, flows] of Object.entries(FLOWS)) {
  for (const [name, flow] of Object.entries(flows)) {
    test(`${app} ${name}`, async ({}, info) => {
      test.setTimeout(240_000);
      const url = process.env[`${app.toUpperCase()}_URL`] ?? '';
      mkdirSync(info.outputDir, { recursive: true });
      const darn = spawn(DARN, ['record', '--url', url, '--cdp-url', CDP_URL, '--save', 'specs/flow.md'], { cwd: info.outputDir });
      const exited = once(darn, 'close');
      let said = '';
      for (const stream of [darn.stdout, darn.stderr]) stream.on('data', text => (said += text));
      try {
        await expect.poll(() => said, { timeout: 60_000 }).toContain('1. Open');
        const browser = await chromium.connectOverCDP(CDP_URL);
        const page = browser.contexts().flatMap(context => context.pages()).find(each => each.url().startsWith(url)) as Page;
        page.setDefaultTimeout(30_000);
        await flow(page);
        await browser.close();
      } finally {
        darn.kill('SIGINT');
        await exited;
      }
      const spec = readFileSync(info.outputPath('specs/flow.md'), 'utf8');
      console.log(spec);
      expect(darn.exitCode, said).toBe(0);
      expect(spec).not.toMatch(/css=|xpath=/);
    });
  }
}
