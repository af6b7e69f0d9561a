// Draws a case and its answer, as ./dev replay --svg does.
import { type Fields, isFields, isList } from '../schema.js';
import { type Module, argument } from './answer.js';

interface Style {
  readonly stroke?: string;
  readonly fill?: string;
  readonly label?: string;
}

const isVector = (x: unknown): x is string[] => isList(x) && typeof x[0] === 'string';
const typeOf = (x: unknown) => (isFields(x) && typeof x.type === 'string' ? x.type : '');
const listOf = (x: unknown) => (isList(x) ? x : []);

class Illustrator {
  readonly items: Fields[] = [];
  #namesUsed = 0;

  constructor(private readonly g: Module) {}

  addCase(query: string, args: readonly unknown[], answer: unknown): void {
    const [first, second] = args;
    const moves = args.length === 3 && isFields(first) && isVector(second);
    if (moves) this.#addMove(first, second, isFields(answer) ? answer : {});
    const directed = /^(support|translated$)/.test(query) || (args.length === 3 && isFields(second));
    for (const x of args.slice(moves ? 2 : 0)) {
      if (directed && isVector(x)) this.#addArrow(x, { label: this.#nextName(x) });
      else if (typeof x !== 'string') this.#add(x, { label: this.#nextName(x) });
    }
    if (this.#namesUsed === 0) throw new Error(`${query} has no shapes or points to draw`);
    this.#addAnswer(query, answer);
  }

  #nextName(x: unknown): string {
    return String.fromCharCode(97 + this.#namesUsed++) + (typeOf(x) && `: ${typeOf(x)}`);
  }

  #keep(form: string, shapes: unknown[], vectors: unknown[], more: Style & { t?: unknown }): void {
    this.items.push({ form, shapes: argument(this.g, shapes), vectors: argument(this.g, vectors), ...more });
  }

  #addArrow(to: string[], style: Style): void {
    this.#keep('arrow', [], [to.map(() => '0'), to], style);
  }

  /** A point, a shape, a compound, or a list of those. */
  #add(x: unknown, style: Style): void {
    const type = typeOf(x);
    if (isVector(x)) {
      this.#keep('shape', [{ type: 'point', at: x }], [], style);
    } else if (isList(x)) {
      x.forEach((item, i) => this.#add(item, { stroke: 'slategray', ...style, ...(i > 0 && { label: '' }) }));
    } else if (!isFields(x)) {
      return;
    } else if (type === 'polygon' || type === 'chain') {
      const points = listOf(x.points);
      this.#keep('polyline', [], type === 'polygon' ? [...points, points[0]] : points, style);
    } else if (type === 'proxy' || type === 'compound') {
      this.#add(x.boxes ?? x.parts, style);
    } else if (type !== 'pose') {
      this.#keep('shape', [x], [], style);
    }
  }

  #addMove(mover: Fields, motion: string[], { t, displacement }: Fields): void {
    const label = this.#nextName(mover);
    const stop = t === undefined ? null : argument(this.g, t);
    (mover.type === 'compound' ? listOf(mover.parts) : [mover]).forEach((part, i) => {
      this.#keep('sweep', [part], [displacement ?? motion], { t: stop, label: i === 0 ? label : '' });
    });
  }

  #addAnswer(query: string, answer: unknown): void {
    const mark = (x: unknown, label: string) => this.#add(x, { stroke: 'black', fill: isVector(x) ? '' : 'none', label });
    if (query === 'push_out' && isVector(answer)) this.#addArrow(answer, { stroke: 'black', label: query });
    else if (isVector(answer) || typeOf(answer)) mark(answer, query);
    if (!isFields(answer)) return;
    for (const key of ['point', 'on_a', 'on_b', 'start', 'end']) mark(answer[key], key);
    const { normal } = answer;
    if (query === 'manifold') {
      for (const point of listOf(answer.points)) this.#addAnswer(query, { ...(point as Fields), normal });
    }
    const foot = 'point' in answer ? answer.point : answer.on_a;
    if (!isVector(normal) || !foot) return;
    this.#keep('normal', [isVector(foot) ? { type: 'point', at: foot } : foot], [normal], { stroke: 'black' });
  }
}

/** The arguments and the answer are as JSON has them. */
export function svgOf(g: Module, query: string, args: readonly unknown[], answer: unknown): string {
  const picture = new Illustrator(g);
  picture.addCase(query, args, answer);
  return g.toSvg(picture.items);
}
