// The textbook orientation test in float beside graze's, after Kettner and others, "Classroom
// examples of robustness problems in geometric computations". Both get the very same points.
import type { Graze } from 'graze/fixed64-2d';

import { find, offerCopy, show } from './page.js';

type Point = readonly [number, number];

const side = 64;
const q: Point = [12, 12];
const r: Point = [24, 24];
const pointAt = (i: number, j: number): Point => [0.5 + i * 2 ** -24, 0.5 + j * 2 ** -24];

function inFloat([x, y]: Point): number {
  const f = Math.fround;
  return Math.sign(f(f(q[0] - x) * f(r[1] - y)) - f(f(q[1] - y) * f(r[0] - x)));
}

export function startFloats(g: Graze, section: Element): void {
  const exact = (p: Point) => g.orientation(p, q, r);
  let picked = pointAt(4, 1);
  const pick = (p: Point) => {
    const words = ['right', 'on the line', 'left'];
    picked = p;
    show(section, {
      Point: `(${p.map((x) => g.toFraction(x)).join(', ')})`,
      Sides: `float: ${words[inFloat(p) + 1]}\ngraze: ${words[exact(p) + 1]}`,
    });
  };

  let wrong = 0;
  section.querySelectorAll('canvas').forEach((canvas, which) => {
    const pen = canvas.getContext('2d');
    for (let n = 0; pen && n < side * side; ++n) {
      const [i, j] = [n % side, Math.floor(n / side)];
      const sign = (which === 0 ? inFloat : exact)(pointAt(i, j));
      if (which === 0 && sign !== exact(pointAt(i, j))) ++wrong;
      pen.fillStyle = sign > 0 ? '#6aa9de' : sign < 0 ? '#f0a35e' : '#1c2026';
      pen.fillRect(i, side - 1 - j, 1, 1);
    }
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const cell = (x: number) => Math.min(side - 1, Math.floor((x / canvas.clientWidth) * side));
      pick(pointAt(cell(offsetX), side - 1 - cell(offsetY)));
    });
  });
  find(section, '#float-errors').textContent = `float: ${wrong} of ${side * side} wrong`;
  offerCopy(g, section, () => ({ query: 'orientation', args: [picked, q, r] }));
  pick(picked);
}
