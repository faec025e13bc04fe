// Settings and secrets, from the environment or the nearest .env file that has them.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { chromium } from "@playwright/test";

export const ROOT = path.resolve(__dirname, "..");

const BLANK = String.raw`[\t\p{Zs}\u200b\ufeff]`;
const END = `(?=${BLANK}*(?:#.*)?$)`;
const ENTRY = new RegExp(
  String.raw`^${BLANK}*(?:export${BLANK}+)?([\p{L}\p{N}_.-]+)${BLANK}*(?:=|:(?= ))(?:${BLANK}*(?:` +
    String.raw`'([^']*)'|"((?:\\[^]|[^"\\])*)"|[‘’‚](.*?)[‘’']${END}|[“”„](.*?)[“”"]${END})|(.*?)(?:${BLANK}+#.*)?$)`,
  "gmu",
);

function decode(data: Buffer): string {
  if (data[0] === 0xfe && data[1] === 0xff) data.swap16();
  return data.toString(data[0] === 0xff && data[1] === 0xfe ? "utf16le" : "utf8").replaceAll("\r\n", "\n");
}

function readDotenv(folder: string): Map<string, string> {
  const parent = path.dirname(folder);
  const values = parent === folder ? new Map<string, string>() : readDotenv(parent);
  let text: string;
  try {
    text = decode(fs.readFileSync(path.join(folder, ".env")));
  } catch {
    return values;
  }
  for (const [, name, single, double, curlySingle, curlyDouble, bare] of text.matchAll(ENTRY)) {
    const unescaped = (double ?? curlyDouble)?.replace(
      /\\([\\"$nr])/g,
      (_, c: string) => ({ n: "\n", r: "\r" })[c] ?? c,
    );
    values.set(name, single ?? curlySingle ?? unescaped ?? bare.trim());
  }
  return values;
}

const dotenv = readDotenv(ROOT);
const secrets = new Set<string>();

export function setting(name: string): string | undefined {
  return process.env[name] ?? dotenv.get(name);
}

/** Returns a setting that must exist and must stay out of reports. */
export function secret(name: string): string {
  const value = setting(name);
  if (value === undefined) throw new Error(`Set ${name} in the environment or in ${path.join(ROOT, ".env")}`);
  return conceal(value);
}

/** Keeps a value out of reports, including its URL-encoded and escaped forms, and returns it. */
export function conceal(value: string): string {
  if (value.trim().length >= 3) {
    const inQuery = new URLSearchParams({ "": value }).toString().slice(1);
    for (const form of [value, encodeURIComponent(value), inQuery, JSON.stringify(value).slice(1, -1)])
      secrets.add(form);
  }
  return value;
}

/** Every secret that has been read so far, the longest first. */
export const concealed = (): string[] => [...secrets].sort((a, b) => b.length - a.length);

/** Hides every secret that has been read so far. */
export function redact(text: string): string {
  return concealed().reduce(
    (out, value) => out.replace(new RegExp(value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi"), "•••"),
    text,
  );
}

/** The seconds that a step may wait. */
export function stepTimeout(): number {
  const seconds = Number(setting("STEP_TIMEOUT") || 10);
  if (!(seconds >= 0)) throw new Error("STEP_TIMEOUT must be a number of seconds");
  return seconds;
}

/** The browser is hidden unless HEADLESS is off and there is a display. */
export function headless(): boolean {
  const display = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  return !display || !["0", "false", "no", "off"].includes(setting("HEADLESS")?.trim().toLowerCase() ?? "");
}

/** Whether to use Chromium's sandbox. It cannot run as root, and NO_SANDBOX turns it off. */
export function sandbox(): boolean {
  return (
    process.getuid?.() !== 0 && !["1", "true", "yes", "on"].includes(setting("NO_SANDBOX")?.trim().toLowerCase() ?? "")
  );
}

function installedBrowsers(): string[] {
  const { PATH = "", PROGRAMFILES = "", "PROGRAMFILES(X86)": older = "" } = process.env;
  const onPath = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"].flatMap(
    (name) =>
      PATH.split(path.delimiter)
        .map((folder) => path.join(folder, name))
        .find((file) => fs.existsSync(file)) ?? [],
  );
  const elsewhere = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    `${PROGRAMFILES}/Google/Chrome/Application/chrome.exe`,
    `${older}/Microsoft/Edge/Application/msedge.exe`,
  ];
  return [chromium.executablePath(), ...onPath, ...elsewhere].filter((file) => fs.existsSync(file));
}

/** Tries a browser, and says why if it does not start. */
function starts(browser: string): boolean {
  const flags = [
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    ...(sandbox() ? [] : ["--no-sandbox"]),
  ];
  const tried = spawnSync(browser, [...flags, "--dump-dom", "about:blank"], { encoding: "utf8", timeout: 30_000 });
  if (tried.status === 0) return true;
  const lines = (tried.error?.message ?? tried.stderr).trim().split("\n");
  const why = lines.find((line) => line.includes(":FATAL:")) ?? lines.at(-1) ?? "";
  const blocked = sandbox() && /sandbox|zygote/i.test(why);
  const advice = blocked ? "\nIf you trust the app, set NO_SANDBOX=true." : "";
  console.warn(`${browser} did not start: ${why}${advice}`);
  return false;
}

/**
 * BROWSER_PATH, or else the first browser that starts. Playwright's own Chromium is tried first, and gives undefined.
 */
export function browserPath(): string | undefined {
  let chosen = setting("BROWSER_PATH");
  if (!chosen) {
    const found = installedBrowsers();
    const inDoubt = found.length > 1 || (process.platform === "linux" && sandbox());
    // Workers inherit the choice.
    chosen = process.env.BROWSER_PATH = (inDoubt && found.find(starts)) || found[0] || chromium.executablePath();
  }
  return chosen === chromium.executablePath() ? undefined : chosen;
}
