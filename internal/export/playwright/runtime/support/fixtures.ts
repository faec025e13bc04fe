// The `app` fixture, which runs clean-up steps and reports what the browser showed on a failure.

import { type Browser, test as base } from "@playwright/test";

import { App } from "./app";
import { call, ENGINE } from "./engine";
import { DEFAULT_URL } from "./profile";
import { redact, setting } from "./settings";

interface Fixtures {
  /** Where the app runs, unless BASE_URL is set. */
  recordedUrl: string;
  /** These two go to the app's origin and to no other. */
  appHeaders: Record<string, string>;
  basicAuth: string;
  app: App;
}

/** A spec that was recorded on an app of its own goes there, and the others go where the config says. */
export const baseUrlOf = (recordedUrl: string, configured?: string): string =>
  setting("BASE_URL") || (recordedUrl === DEFAULT_URL && configured) || recordedUrl;

export const test = base.extend<Fixtures>({
  recordedUrl: [DEFAULT_URL, { option: true }],
  appHeaders: [{}, { option: true }],
  basicAuth: ["", { option: true }],
  app: async ({ browser, context, baseURL, recordedUrl, appHeaders, basicAuth }, use, info) => {
    // Running before the page's own scripts lets the engine see its first requests.
    await context.addInitScript(ENGINE);
    const app = new App(await context.newPage(), recordedUrl, baseUrlOf(recordedUrl, baseURL));
    const headers = {
      ...(basicAuth && { Authorization: `Basic ${Buffer.from(basicAuth).toString("base64")}` }),
      ...appHeaders,
    };
    const stopHeaders = Object.keys(headers).length ? await sendHeaders(browser, app.baseUrl, headers) : undefined;
    await use(app);
    if (info.status !== "passed" && info.status !== "skipped") console.log(redact(await describeFailure(app)));
    const errors: unknown[] = [];
    app.cleaning = true;
    await app.surroundings?.strike();
    for (const cleanUp of app.cleanUps) await cleanUp().catch((error: unknown) => errors.push(error));
    await app.surroundings?.close();
    await stopHeaders?.();
    if (errors.length) throw errors[0];
  },
});

/** Adds headers to requests for the app's origin only. Playwright's own ways would send them to third parties too. */
async function sendHeaders(
  browser: Browser,
  url: string,
  headers: Record<string, string>,
): Promise<() => Promise<void>> {
  const session = await browser.newBrowserCDPSession();
  const ours = Object.keys(headers).map((name) => name.toLowerCase());
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const theirs = Object.entries(request.headers).filter(([name]) => !ours.includes(name.toLowerCase()));
    const merged = [...theirs, ...Object.entries(headers)].map(([name, value]) => ({ name, value }));
    session.send("Fetch.continueRequest", { requestId, headers: merged }).catch(() => undefined); // It may have been cancelled.
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: `${new URL(url).origin}/*` }] });
  return () => session.detach();
}

/** Returns the FAILURE_ lines. An open dialog is dismissed first, so that clean-up can run. */
async function describeFailure(app: App): Promise<string> {
  const lines = app.question ? [`FAILURE_DIALOG: ${app.question.message()}`] : [];
  try {
    await app.question?.dismiss();
    app.question = undefined;
    lines.push(`FAILURE_URL: ${app.page.url()}`);
    const excerpt = (text: string, length: number) => redact(text).replace(/\s+/g, " ").trim().slice(0, length);
    const read = () => app.attempt(0, (page) => call<{ errors: string[]; text: string }>(page.mainFrame(), "evidence"));
    const { errors, text } = await app.until(2, "the page kept changing", read);
    lines.push(
      `FAILURE_ERRORS: ${JSON.stringify(errors.map((error) => excerpt(error, 200)))}`,
      `FAILURE_PAGE_TEXT: ${excerpt(text, 800)}`,
    );
  } catch (error) {
    lines.push(`The browser could not be read: ${String(error)}`);
  }
  return lines.join("\n");
}
