// Two shapes to drag and turn, with their contact, manifold and sweep.
import type { Graze, ShapeInput, Vec } from 'graze/fixed64-2d';

import { draw, exactly, find, offerCopy, set, show } from './page.js';

type Point = [number, number];

const polygon = (...points: Point[]) => ({
  shape: { type: 'convex', points } as const,
  path: `M${points.join(' ')}Z`,
});

const kinds: Record<string, { shape: ShapeInput<bigint>; path: string }> = {
  box: polygon([-1.25, -0.75], [1.25, -0.75], [1.25, 0.75], [-1.25, 0.75]),
  triangle: polygon([-1, -1], [1.25, 0], [-1, 1]),
  ball: {
    shape: { type: 'ball', center: [0, 0], radius: 1 },
    path: 'M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0',
  },
  capsule: {
    shape: { type: 'capsule', a: [-0.75, 0], b: [0.75, 0], radius: 0.5 },
    path: 'M-.75 -.5H.75a.5 .5 0 0 1 0 1H-.75a.5 .5 0 0 1 0 -1',
  },
};

// Places on a coarse grid let shapes touch exactly, and keep them in view.
const snap = (x: number, limit: number) => Math.max(-limit, Math.min(limit, Math.round(x * 16) / 16));
const snapped = ([x, y]: Point): Point => [snap(x, 5.5), snap(y, 4)];

export function startShapes(g: Graze, section: Element): void {
  const stage = find<SVGGElement>(section, 'svg g');

  /** `begin` gets the place where the pointer took hold, and gives what to do as it moves. */
  function onDrag(grip: SVGElement, begin: (from: Point) => (to: Point) => void): void {
    const place = (event: PointerEvent): Point => {
      const p = new DOMPoint(event.clientX, event.clientY).matrixTransform(stage.getScreenCTM()?.inverse());
      return [p.x, p.y];
    };
    let move: (to: Point) => void;
    grip.addEventListener('pointerdown', (event) => {
      grip.setPointerCapture(event.pointerId);
      move = begin(place(event));
    });
    grip.addEventListener('pointermove', (event) => {
      if (!grip.hasPointerCapture(event.pointerId)) return;
      move(place(event));
      update();
    });
  }

  function body(name: string, at: Point) {
    const select = find<HTMLSelectElement>(section, `#kind-${name}`);
    select.append(...Object.keys(kinds).map((kind) => new Option(kind)));
    select.addEventListener('change', update);
    const group = draw(stage, 'g', { class: name });
    const outline = draw(group, 'path', { id: name, class: 'grip', tabindex: 0, 'aria-label': name });
    const ring = draw(group, 'circle', { id: `turn-${name}`, class: 'grip', cy: 1.7, r: 0.4 });
    const kind = () => kinds[select.value] ?? polygon([0, 0]);
    const self = {
      at,
      degrees: 0,
      shape: () =>
        g.shape({
          type: 'posed',
          position: self.at,
          rotation: g.rotationFromAngle(g.toRadians(self.degrees)),
          shape: kind().shape,
        }),
      look: (where: Point) => ({
        d: kind().path,
        transform: `translate(${where.join(' ')}) rotate(${self.degrees})`,
      }),
      redraw() {
        const { d, transform } = self.look(self.at);
        set(group, { transform });
        set(outline, { d });
      },
    };
    onDrag(outline, ([x, y]) => {
      const [dx, dy] = [self.at[0] - x, self.at[1] - y];
      return (to) => (self.at = snapped([to[0] + dx, to[1] + dy]));
    });
    onDrag(ring, () => ([x, y]) => {
      self.degrees = Math.round((Math.atan2(self.at[0] - x, y - self.at[1]) * 180) / Math.PI);
    });
    outline.addEventListener('keydown', (event) => {
      const along = (less: string, more: string) => +(event.key === more) - +(event.key === less);
      const [dx, dy, turn] = [along('ArrowLeft', 'ArrowRight'), along('ArrowDown', 'ArrowUp'), along('e', 'q')];
      if (!dx && !dy && !turn) return;
      event.preventDefault();
      self.at = snapped([self.at[0] + dx / 8, self.at[1] + dy / 8]);
      self.degrees += 5 * turn;
      update();
    });
    return self;
  }

  const a = body('a', [-1, 0.5]);
  const b = body('b', [1, -0.5]);
  let tip: Point = [4, 2.5];
  const motion = (): Point => [tip[0] - a.at[0], tip[1] - a.at[1]];
  const arrow = draw(stage, 'path', { class: 'ghost', 'pointer-events': 'none' });
  const grip = draw(stage, 'path', { id: 'tip', class: 'a grip', d: 'M.5 0L-.4 .45V-.45Z' });
  const marks = draw(stage, 'g', { class: 'marks' });
  onDrag(grip, () => (to) => (tip = snapped(to)));

  function update(): void {
    const plain = ([x, y]: Vec<bigint>): Point => [g.toNumber(x), g.toNumber(y)];
    const number = (x: bigint) => `${g.toFraction(x)} ≈ ${g.toNumber(x).toFixed(4)}`;
    const [first, second, [dx, dy]] = [a.shape(), b.shape(), motion()];
    a.redraw();
    b.redraw();
    set(arrow, { d: `M${a.at.join(' ')} ${tip.join(' ')}` });
    set(grip, { transform: `translate(${tip.join(' ')}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` });
    marks.replaceChildren();

    const contact = g.contact(first, second);
    const points = (g.manifold(first, second)?.points ?? []).map(({ onA, onB, depth }) => {
      const [cx, cy] = plain(g.anchorPoint(onA));
      draw(marks, 'circle', { cx, cy, r: 0.08 });
      draw(marks, 'path', { d: `M${cx} ${cy} ${plain(g.anchorPoint(onB)).join(' ')}` });
      return `${exactly(g, g.anchorPoint(onA))}, depth ${g.toFraction(depth.value)}`;
    });
    if (!contact) {
      const { onA, onB } = g.closestPoints(first, second);
      draw(marks, 'path', { d: `M${plain(onA).join(' ')} ${plain(onB).join(' ')}` });
    }
    const hit = g.sweep(first, motion(), second);
    const t = hit ? g.toNumber(hit.t) : 1;
    draw(marks, 'path', { class: 'ghost', ...a.look([a.at[0] + t * dx, a.at[1] + t * dy]) });
    show(section, {
      Relation: !contact ? 'apart' : g.penetrates(first, second) ? 'penetrating' : 'touching exactly',
      Distance: number(g.distance(first, second).value),
      Contact: contact ? `depth ${number(contact.depth)}\nnormal ${exactly(g, contact.normal)}` : 'none',
      Manifold: points.join('\n') || 'none',
      Sweep: !hit ? 'misses' : hit.startedInside ? 'starts inside' : `hits at t = ${number(hit.t)}`,
    });
  }

  offerCopy(g, section, ({ dataset: { query = '' } }) => ({
    query,
    args: query === 'sweep' ? [a.shape(), motion(), b.shape()] : [a.shape(), b.shape()],
  }));
  update();
}
