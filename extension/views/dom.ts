// Builds elements from text and other elements. Nothing here ever parses markup.

type Child = Node | string | false | null | undefined;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<T extends Element>(element: T, ...children: Child[]): T {
  element.replaceChildren(...(children.filter((child) => !!child) as (Node | string)[]));
  return element;
}

export const button = (label: string, onclick: () => void, className = ""): HTMLButtonElement =>
  h("button", { type: "button", className, onclick }, label);

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Shows the `backticked` parts of one of our messages as code. */
export const prose = (text: string): Child[] =>
  text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
