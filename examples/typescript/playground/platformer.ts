import type { Graze } from 'graze/fixed64-2d';

import { Game, buttons, solids, tiles } from './game.js';
import { draw, exactly, find, offerCopy, set, show } from './page.js';

const tick = 1000 / 60;

const keys: Record<string, number> = {
  ArrowLeft: buttons.left,
  KeyA: buttons.left,
  ArrowRight: buttons.right,
  KeyD: buttons.right,
  ArrowUp: buttons.jump,
  KeyW: buttons.jump,
  Space: buttons.jump,
};

export function startPlatformer(g: Graze, section: Element): void {
  const game = new Game(g);
  const screen = find<SVGSVGElement>(section, 'svg');
  const stage = find(screen, 'g');
  for (const points of tiles) draw(stage, 'polygon', { class: 'tile', points: points.join(' ') });
  const hero = draw(stage, 'rect', { id: 'hero', class: 'a', width: 0.6, height: 0.9 });
  const ball = draw(stage, 'circle', { class: 'b', r: 0.4 });

  let held = 0;
  /** So that a tap between two ticks still counts. */
  let tapped = 0;
  const press = (button: number, down: boolean) => {
    held = down ? held | button : held & ~button;
    if (down) tapped |= button;
  };
  for (const type of ['keydown', 'keyup'] as const) {
    screen.addEventListener(type, (event) => {
      const button = keys[event.code];
      if (!button) return;
      event.preventDefault();
      press(button, type === 'keydown');
    });
  }
  screen.addEventListener('blur', () => (held = 0));
  for (const [name, button] of Object.entries(buttons)) {
    for (const type of ['pointerdown', 'pointerup', 'pointerleave', 'pointercancel']) {
      find(section, `[data-button=${name}]`).addEventListener(type, () => press(button, type === 'pointerdown'));
    }
  }

  let now = game.start;
  let clock = performance.now();
  let shown = '';
  function frame(time: number): void {
    // A tab that was hidden does not catch up.
    for (clock = Math.max(clock, time - 10 * tick); clock < time; clock += tick) {
      now = game.next(now, held | tapped);
      tapped = 0;
    }
    const hash = game.hash(now);
    if (hash !== shown) {
      shown = hash;
      set(hero, { x: g.toNumber(now.body.min[0]), y: g.toNumber(now.body.min[1]) });
      set(ball, { cx: g.toNumber(now.ball.center[0]), cy: g.toNumber(now.ball.center[1]) });
      show(section, { Feet: exactly(g, now.body.min), 'State hash': hash });
    }
    requestAnimationFrame(frame);
  }
  frame(clock);
  offerCopy(g, section, () => ({
    query: 'move_and_slide',
    args: [now.body, game.motion(now, held), solids],
  }));
}
