// What the page's three parts share.
import type { Graze, Shape, ShapeInput, Vec } from 'graze/fixed64-2d';

export function find<T extends Element>(within: ParentNode, selector: string): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page lacks ${selector}`);
  return found;
}

export function set(element: Element, attributes: Record<string, string | number>): void {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
}

export function draw(parent: Element, tag: string, attributes: Record<string, string | number>) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  set(element, attributes);
  return parent.appendChild(element);
}

/** Fills the section's list of values. */
export function show(section: Element, values: Record<string, string>): void {
  const item = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  const rows = Object.entries(values).flatMap(([key, value]) => [item('dt', key), item('dd', value)]);
  find(section, 'dl').replaceChildren(...rows);
}

export const exactly = (g: Graze, v: Vec<bigint>): string =>
  `(${v.map((x) => g.toFraction(x)).join(', ')})`;

export type Argument = Shape<bigint> | ShapeInput<bigint> | readonly (bigint | number | Argument)[];

/** Each of the section's copy buttons shows the case as a line for `./dev replay`, and copies it. */
export function offerCopy(
  g: Graze,
  section: Element,
  scene: (button: HTMLElement) => { query: string; args: Argument[] },
): void {
  const written = (x: Argument | bigint | number): unknown => {
    if (typeof x !== 'object') return g.toFraction(x);
    return 'map' in x ? x.map(written) : JSON.parse(g.toJson(x));
  };
  const row = find(section, '.copy');
  const note = document.createElement('span');
  const output = document.createElement('output');
  note.role = 'status';
  row.append(note, output);
  const copy = async (button: HTMLElement) => {
    const { query, args } = scene(button);
    output.value = JSON.stringify({ query, args: args.map(written) });
    try {
      await navigator.clipboard.writeText(output.value);
      note.textContent = 'Copied.';
    } catch {
      note.textContent = 'The clipboard is closed to this page, so copy the line below.';
    }
  };
  for (const button of row.querySelectorAll('button')) {
    button.addEventListener('click', () => void copy(button));
  }
}
