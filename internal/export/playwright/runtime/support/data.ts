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
