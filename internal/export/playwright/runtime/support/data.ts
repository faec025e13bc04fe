// Test data that is new on every run.

import { randomInt } from "node:crypto";

type Sort = "email" | "username" | "password" | "name" | "first_name" | "last_name" | "phone" | "number" | "word";

const FIRST_NAMES = ["Ada", "Bruno", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo"];
const DIGITS = "0123456789";

function random(alphabet: string | string[], length: number): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join("");
}

export function unique(sort: Sort): string {
  const word = random("abcdefghijklmnopqrstuvwxyz", 8);
  const title = word[0].toUpperCase() + word.slice(1);
  const first = random(FIRST_NAMES, 1);
  return {
    email: `${first.toLowerCase()}.${word}@example.com`,
    username: first.toLowerCase() + word,
    password: `${title}-${random(DIGITS, 4)}!${random("xyzXYZ", 2)}`,
    name: `${first} ${title}`,
    first_name: first + word.slice(0, 6),
    last_name: title,
    phone: `202555${random(DIGITS, 4)}`,
    number: random(DIGITS.slice(1), 1) + random(DIGITS, 5),
    word,
  }[sort];
}

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const givenDays = new Set<string>();

/** Whether a text came from dateOf. Such a date is typed in the format that its field asks for. */
export const isDay = (text = ""): boolean => givenDays.has(text);

/** A day counted from today, as 2031-05-09: "today", "in_3_days", "2_months_ago", "next_friday" or "last_monday". */
export function dateOf(name: string): string {
  const now = new Date();
  const [first, second, third] = name.split("_");
  let [months, days] = [0, 0];
  if (first === "next" || first === "last") {
    const ahead = (WEEKDAYS.indexOf(second) - now.getDay() + 7) % 7;
    days = first === "next" ? ahead || 7 : ahead - 7;
  } else if (first !== "today") {
    const [count, unit] = first === "in" ? [Number(second), third] : [-Number(first), second];
    if (/^(day|week)/.test(unit)) days = count * (unit.startsWith("week") ? 7 : 1);
    else months = count * (unit.startsWith("year") ? 12 : 1);
  }
  // A month after 31 January is the end of February.
  const lastDay = new Date(now.getFullYear(), now.getMonth() + months + 1, 0).getDate();
  const day = new Date(Date.UTC(now.getFullYear(), now.getMonth() + months, Math.min(now.getDate(), lastDay) + days))
    .toISOString()
    .slice(0, 10);
  givenDays.add(day);
  return day;
}
