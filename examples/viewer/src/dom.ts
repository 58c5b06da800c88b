// The page is built from nodes, never from markup, so a register's text can only ever be text.
import { printable } from "@attest/register/report";

export type Content = Node | string | null | undefined | false | Content[];

function nodes(content: Content): (Node | string)[] {
  if (Array.isArray(content)) return content.flatMap(nodes);
  if (!content) return [];
  return [typeof content === "string" ? printable(content) : content];
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...nodes(content));
  return made;
}

export function fill(parent: Element, ...content: Content[]): void {
  parent.replaceChildren(...nodes(content));
}

/** An element of index.html. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found as Type;
}
