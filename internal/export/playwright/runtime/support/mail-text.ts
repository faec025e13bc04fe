// An email as a person reads it.

import { DomUtils, parseDocument } from "htmlparser2";
import PostalMime from "postal-mime";

export interface Content {
  sender: string[];
  subject: string;
  /** The visible text of the HTML part, or else the plain part. */
  text: string;
  links: { text: string; url: string }[];
}

type Node = ReturnType<typeof parseDocument>["children"][number];

const UNSEEN = /^(head|title|style|script|template)$/;
const INLINE = /^(a|b|code|em|font|i|small|span|strong|sub|sup|u)$/;
const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/i;

export async function readEmail(raw: ArrayBuffer | Uint8Array): Promise<Content> {
  const { from, subject = "", html, text = "" } = await PostalMime.parse(raw);
  const links: Content["links"] = [];
  const sender = from ? [from.address ?? "", from.name] : [];
  return { sender, subject, text: html ? textOf(parseDocument(html).children, links) : text, links };
}

/** Gives what shows, with a line for each block, and notes the links. */
function textOf(nodes: Node[], links: Content["links"]): string {
  const shown = (node: Node): string => {
    if (DomUtils.isText(node)) return node.data.replace(/\s+/g, " ");
    if (
      !DomUtils.isTag(node) ||
      UNSEEN.test(node.name) ||
      "hidden" in node.attribs ||
      HIDING.test(node.attribs.style ?? "")
    )
      return "";
    const text = (node.attribs.alt ?? "") + textOf(node.children, links);
    if (node.name === "a") links.push({ text, url: node.attribs.href ?? "" });
    return INLINE.test(node.name) ? text : `\n${text}\n`;
  };
  return nodes.map(shown).join("");
}
