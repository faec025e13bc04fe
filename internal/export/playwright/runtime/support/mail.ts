// The emails that the app sends: taken in on SMTP_PORT, or read from MAILPIT_URL.

import { buffer } from "node:stream/consumers";

import { SMTPServer } from "smtp-server";

import type { App } from "./app";
import { type Content, readEmail } from "./mail-text";
import { conceal, setting } from "./settings";

type Email = Content & { id: string; to: string[]; arrived: number };
/** Lists the emails that have arrived from a moment on, oldest first. */
type Inbox = (moment: number) => Promise<Email[]>;

/** How far Mailpit's clock may be from this machine's. Its Date header has whole seconds. */
const MOST_SKEW_MS = 2000;

let opened: Promise<Inbox> | undefined;

/** Lets a test check the emails that arrive from now on. */
export async function watchForEmails(app: App): Promise<void> {
  const inbox = await (opened ??= openInbox());
  const [began, asked] = [Date.now(), new Set<string>()];
  app.describeMail = async ({ check, expected = "" }) => {
    if (check?.of === "email") asked.add(expected.trim().toLowerCase());
    const [arrived, acted] = [await inbox(began), Math.max(app.actedAt, app.requestedAt)];
    // The page is told only of the emails that the test has asked about.
    const theirs = arrived.filter((email) => email.to.some((to) => asked.has(to.toLowerCase())));
    const emails = theirs.map((email) => ({ ...email, fresh: email.arrived > acted }));
    return { emails, elsewhere: arrived.length - emails.length, app: app.baseUrl };
  };
}

async function openInbox(): Promise<Inbox> {
  const [address, port] = [setting("MAILPIT_URL"), setting("SMTP_PORT")];
  if (address) return mailpit(new URL(address));
  if (port) return ownInbox(Number(port));
  throw new Error("Set SMTP_PORT or MAILPIT_URL, to say where emails arrive");
}

/** A mail server on loopback, which lasts as long as the process and relays nothing. */
async function ownInbox(port: number): Promise<Inbox> {
  const emails: Email[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    authOptional: true,
    allowInsecureAuth: true,
    onAuth: (_login, _session, done) => done(null, { user: "any" }),
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      const keep = (content: Content) =>
        emails.push({ ...content, id: String(emails.length), to, arrived: Date.now() });
      buffer(stream)
        .then(readEmail)
        .then(keep)
        .then(() => done(), done);
    },
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve).unref());
  return async (moment) => emails.filter((email) => email.arrived >= moment);
}

type Listed = { ID: string; Created: string } & Record<"To" | "Cc" | "Bcc", { Address: string }[] | null>;

function mailpit({ origin, pathname, username, password }: URL): Inbox {
  const login = Buffer.from(`${decodeURIComponent(username)}:${conceal(decodeURIComponent(password))}`).toString(
    "base64",
  );
  const headers = username ? { authorization: `Basic ${login}` } : undefined;
  const known = new Map<string, Content>();

  async function get(path: string): Promise<Response> {
    const asked = Date.now();
    const response = await fetch(`${origin}${pathname.replace(/\/$/, "")}/api/v1/${path}`, {
      headers,
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) throw new Error(`Mailpit answered with status ${response.status}`);
    const theirs = Date.parse(response.headers.get("date") ?? "");
    if (theirs < asked - MOST_SKEW_MS || theirs > Date.now() + MOST_SKEW_MS)
      throw new Error("The clocks of Mailpit and this machine differ");
    return response;
  }

  async function emailOf({ ID: id, Created, To, Cc, Bcc }: Listed): Promise<Email> {
    const content =
      known.get(id) ?? (await readEmail(await (await get(`message/${encodeURIComponent(id)}/raw`)).arrayBuffer()));
    known.set(id, content);
    return {
      ...content,
      id,
      to: [To, Cc, Bcc].flatMap((some) => some ?? []).map(({ Address }) => Address),
      arrived: Date.parse(Created),
    };
  }

  /** Lists the emails, newest first, at least as far back as a moment. */
  async function listBackTo(moment: number): Promise<Listed[]> {
    for (let limit = 200; ; limit *= 2) {
      const { messages } = (await (await get(`messages?limit=${limit}`)).json()) as { messages: Listed[] };
      if (messages.length < limit || messages.some(({ Created }) => Date.parse(Created) < moment)) return messages;
    }
  }

  return async (moment) => {
    const messages = await listBackTo(moment);
    return Promise.all(
      messages
        .reverse()
        .filter(({ Created }) => Date.parse(Created) >= moment)
        .map(emailOf),
    );
  };
}
