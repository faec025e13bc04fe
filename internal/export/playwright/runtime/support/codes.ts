// The codes that an authenticator app shows.

import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as after } from "node:timers/promises";

import { TOTP, URI } from "otpauth";

import { conceal } from "./settings";

/** Gives the code for a key or an otpauth:// address, and waits if it has been used. */
export async function codeFor(key: string): Promise<string> {
  const app = appFor(conceal(key));
  const period = app.period * 1000;
  // A code that is about to run out might not last while it is typed.
  let count = Math.floor(Date.now() / period + 0.1);
  while (!claim(conceal(app.secret.base32), count)) count++;
  await after(Math.max(count * period - Date.now(), 0));
  return conceal(app.generate({ timestamp: count * period }));
}

function appFor(key: string): TOTP {
  let app: unknown;
  try {
    app = key.startsWith("otpauth:") ? URI.parse(key) : new TOTP({ secret: key.replace(/\s/g, "") });
  } catch {
    // Its own error would quote a part of the key.
  }
  if (app instanceof TOTP && app.secret.bytes.length) return app;
  throw new Error("That is not the key of an authenticator app");
}

/** Marks a code as used, since apps accept each only once. A file lets other runs see it. */
function claim(key: string, count: number): boolean {
  const digest = createHash("sha256").update(`${key} ${count}`).digest("hex").slice(0, 24);
  try {
    fs.writeFileSync(path.join(os.tmpdir(), `one-time-code-${digest}`), "", { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
