// Makes elements. A string only ever becomes text or an attribute's value, never markup.

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
type Value = string | number | boolean | null | undefined;

/** `true` sets an empty attribute, and `false` none. `onclick` and the like take functions. */
export type Attributes = Listeners & { [name: string]: Value | ((event: never) => void) };

function nodesOf(child: Child): (Node | string)[] {
  if (child === null || child === undefined || child === false) return [];
  if (child instanceof Node) return [child];
  return typeof child === 'object' ? child.flatMap(nodesOf) : [String(child)];
}

/** Replaces all that is in `parent`. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...nodesOf(children));
  return parent;
}

export function setAttributes<Made extends Element>(element: Made, attributes: Attributes): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(setAttributes(document.createElement(tag), attributes), children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), children);
}

/** An element that the page's own HTML has. */
export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(' ');

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export function setTitle(title: string): void {
  document.title = `${title} · Drydock`;
}

/** Has the browser save `content` as a file. */
export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
