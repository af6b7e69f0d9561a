import { parseFraction } from '../fraction.js';
import { parseExactly } from '../json.js';
import { type Format, fixed64, float64 } from '../numbers.js';
import { type Fields, isFields, isList } from '../schema.js';
import { type Module, answer, dimensionIn } from './answer.js';
import { meets } from './expectation.js';

export const formats: readonly Format<unknown>[] = [fixed64, float64];

const keys = ['query', 'args', 'scalars', 'expect', 'within', 'general', 'note'];
const scalars = ['fixed64', 'fixed32', 'float', 'double', 'rational', 'plain-fixed64', 'plain-float'];

/** Answers go to standard output, and remarks to standard error. */
export class Session {
  readonly totals = { cases: 0, errors: 0, checked: 0, missed: 0 };
  readonly #modules = new Map<number, Module>();
  #line = 0;

  constructor(private readonly format: Format<unknown>) {}

  async next(raw: string): Promise<void> {
    ++this.#line;
    const text = raw.replace(/^\uFEFF/, '').trim();
    if (text === '') return;
    ++this.totals.cases;
    try {
      const line = text.startsWith('{') ? parseExactly(text) : undefined;
      if (!isFields(line)) throw new Error('a case is a JSON object on one line');
      console.log(`{"answer": ${JSON.stringify(await this.#run(line))}}`);
    } catch (problem) {
      ++this.totals.errors;
      const cause = `line ${this.#line}: ${(problem as Error).message}`;
      console.log(`{"error": ${JSON.stringify(cause)}}`);
    }
  }

  #remark(text: string): void {
    console.error(`line ${this.#line}: ${text}`);
  }

  async #module(dimension: number): Promise<Module> {
    if (dimension !== 2 && dimension !== 3) {
      throw new Error(`a vector has 2 or 3 coordinates, not ${dimension}`);
    }
    let found = this.#modules.get(dimension);
    if (!found) {
      const entry = (await import(`../${this.format.name}-${dimension}d.js`)) as {
        load: () => Promise<Module>;
      };
      this.#modules.set(dimension, (found = await entry.load()));
    }
    return found;
  }

  async #run(line: Fields): Promise<unknown> {
    for (const key of Object.keys(line)) {
      if (!keys.includes(key)) this.#remark(`ignored the unknown key '${key}'`);
    }
    const { query, args, scalars: listed = [this.format.name], within = '0', expect } = line;
    for (const key of ['query', 'args']) {
      if (!(key in line)) throw new Error(`the key '${key}' is missing`);
    }
    if (typeof query !== 'string') throw new Error("'query' must be a name");
    if (!isList(args)) throw new Error("'args' must be a list");
    if (!isList(listed)) throw new Error("'scalars' must be a list of names");
    for (const name of listed) {
      if (!scalars.some((x) => x === name)) throw new Error(`unknown scalar '${String(name)}'`);
    }
    if (typeof within !== 'string') throw new Error("'within' must be a number");
    const allowance = parseFraction(within);
    if (allowance.top < 0n) throw new Error("'within' must not be negative");

    const { tree, saturated } = answer(await this.#module(dimensionIn(args) || 2), query, args);
    if (saturated) this.#remark('the answer saturated');
    if (expect === undefined || !listed.includes(this.format.name)) return tree;
    if (!meets(tree, expect, this.format, query, allowance)) {
      ++this.totals.missed;
      this.#remark(`expected ${JSON.stringify(expect)}, got ${JSON.stringify(tree)}`);
    }
    ++this.totals.checked;
    return tree;
  }
}
