// A platformer with a ball to kick. tests/game.cpp is the same game in C++, step for step.
import type { Aabb, Ball, Graze, Handle, ShapeInput, Vec } from 'graze/fixed64-2d';

export const buttons = { left: 1, right: 2, jump: 4 } as const;

const rows = [
  '#                       #',
  '#                       #',
  '#                       #',
  '#               ###     #',
  '#      /##\\             #',
  '#     /####\\   #       /#',
  '#########################',
];

type Corners = (readonly [number, number])[];

export const tiles: Corners[] = rows.toReversed().flatMap((row, y) =>
  [...row].flatMap((mark, x): Corners[] => {
    const [a, b, c, d] = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] as const;
    return mark === '#' ? [[a, b, c, d]] : mark === '/' ? [[a, b, c]] : mark === ' ' ? [] : [[a, b, d]];
  }),
);
tiles.push([[0, 7], [25, 7], [25, 8], [0, 8]]);

export const solids = tiles.map((points): ShapeInput<bigint> => ({ type: 'convex', points }));

export interface State {
  readonly body: Aabb<bigint>;
  readonly velocity: Vec<bigint>;
  readonly grounded: boolean;
  readonly ball: Ball<bigint>;
  readonly ballVelocity: Vec<bigint>;
}

export class Game {
  readonly start: State;
  readonly #level: Handle;

  constructor(private readonly g: Graze) {
    this.#level = g.create({ type: 'dynamicTree', objects: solids.map((tile, key) => [key, tile]) });
    const still = [g.scalar(0), g.scalar(0)] as const;
    this.start = {
      body: g.translated({ type: 'aabb', min: [0, 0], max: [0.6, 0.9] }, [2, 1]),
      velocity: still,
      grounded: true,
      ball: g.translated({ type: 'ball', center: [0, 0], radius: 0.4 }, [4, 4]),
      ballVelocity: still,
    };
  }

  /** Speeds are per tick. */
  motion(now: State, held: number): Vec<bigint> {
    const { g } = this;
    const speed = (held & buttons.right ? 0.12 : 0) - (held & buttons.left ? 0.12 : 0);
    const rise = held & buttons.jump && now.grounded ? g.scalar(0.33) : g.subtract(now.velocity[1], 0.02);
    return [g.approach(now.velocity[0], speed, 0.015), rise];
  }

  next(now: State, held: number): State {
    const { g } = this;
    const motion = this.motion(now, held);
    const step = g.moveCharacter(now.body, motion, this.#level);
    const body = g.translated(now.body, step.displacement);

    let ball = g.applyGravity({ position: now.ball.center, velocity: now.ballVelocity }, [0, -0.01], 1);
    ball = g.applyDrag(ball, 0.01, 1);
    const kick = g.contact(body, now.ball);
    if (kick) ball = g.knockBack(ball, g.anchorPoint(kick.onA), 0.1, 0.1);
    const slide = g.moveAndSlide(now.ball, ball.velocity, this.#level);
    for (const normal of slide.normals) ball = g.bounce(ball, normal, 0.8);

    return {
      body,
      velocity: step.grounded || step.hitCeiling ? [motion[0], g.scalar(0)] : motion,
      grounded: step.grounded,
      ball: g.translated(now.ball, slide.displacement),
      ballVelocity: g.clampLength(ball.velocity, 0.5),
    };
  }

  hash(now: State): string {
    const value = this.g.stateHash(now.body, now.velocity, now.grounded, now.ball, now.ballVelocity);
    return value.toString(16).padStart(16, '0');
  }

  /**
   * The hash at each frame on a machine that hears of the buttons six frames late. It guesses that
   * they have not changed, and rolls back when they have. A recording is pairs of buttons and frames.
   */
  follow(recording: string): { hashes: string[]; rollbacks: number } {
    const lag = 6;
    const truth = [...recording.matchAll(/(\d+) (\d+)/g)].flatMap(([, held, frames]) =>
      Array<number>(Number(frames)).fill(Number(held)),
    );
    const history = [this.start];
    const hashes = [];
    let guess = 0;
    let rollbacks = 0;
    for (let frame = 0; frame < truth.length; ++frame) {
      const heard = truth[frame - lag] ?? 0;
      if (heard !== guess) {
        guess = heard;
        history.length = frame - lag + 1;
        ++rollbacks;
      }
      let now = history.at(-1) ?? this.start;
      while (history.length <= frame + 1) history.push((now = this.next(now, guess)));
      hashes.push(this.hash(now));
    }
    return { hashes, rollbacks };
  }
}
