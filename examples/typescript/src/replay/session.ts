import { type GrazeError, quoted } from '../error.js';
import { parseExactly } from '../json.js';
import { type Format, fixed64, float64 } from '../numbers.js';
import { type Fields, isList } from '../schema.js';
import { type Module, answer } from './answer.js';
import { conform, dimensionIn, numberIn } from './conform.js';
import { meets } from './expectation.js';
import { resolve } from './overloads.js';

export const formats: readonly Format<unknown>[] = [fixed64, float64];
export const scalars = ['fixed64', 'fixed32', 'float', 'double', 'rational', 'plain-fixed64', 'plain-float'];

const keys = ['query', 'args', 'scalars', 'expect', 'within', 'general', 'note'];

/** Sees each case once it is answered. The answer is undefined if the query refused it. */
export type Observer = (line: number, g: Module, query: string, args: unknown[], answer: unknown) => void;

function parseCase(text: string): Fields {
  if (!/^[ \t]*\{/.test(text)) throw new Error(`a case is a JSON object on one line, not ${quoted(text)}`);
  if (text.includes('\0')) throw new Error('malformed JSON: a zero byte');
  try {
    return parseExactly(text) as Fields;
  } catch (problem) {
    const { message, cause } = problem as GrazeError;
    const fault = message.replace('malformed: ', '');
    throw new Error(cause instanceof SyntaxError ? `malformed JSON: ${fault}` : fault, { cause: problem });
  }
}

/** Remarks go to standard error. */
export class Session {
  readonly totals = { cases: 0, errors: 0, checked: 0, missed: 0 };
  readonly #modules = new Map<number, Module>();
  #line = 0;

  constructor(
    private readonly format: Format<unknown>,
    private readonly print: (answer: string) => void,
    private readonly observe?: Observer,
  ) {}

  async next(raw: string): Promise<void> {
    ++this.#line;
    // Joining files leaves a byte-order mark at the start of any line.
    const text = raw.replace(/^\uFEFF/, '');
    if (/^[ \t]*$/.test(text)) return;
    ++this.totals.cases;
    try {
      this.print(`{"answer": ${JSON.stringify(await this.#run(parseCase(text)))}}`);
    } catch (problem) {
      this.#refuse((problem as Error).message);
    }
  }

  refuseEncoding(): void {
    this.#line = this.totals.cases = 1;
    this.#refuse('the file is UTF-16; save it as UTF-8');
  }

  #refuse(cause: string): void {
    ++this.totals.errors;
    this.print(`{"error": ${JSON.stringify(`line ${this.#line}: ${cause}`)}}`);
  }

  #remark(text: string): void {
    console.error(`line ${this.#line}: ${text}`);
  }

  async #module(dimension: number): Promise<Module> {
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
      if (!keys.includes(key)) this.#remark(`ignored the unknown key ${quoted(key)}`);
    }
    const { format } = this;
    const { query, args: given, general = false, scalars: listed = [format.name], within = '0', expect } = line;
    if (query === undefined) throw new Error("the key 'query' is missing");
    if (typeof query !== 'string') throw new Error("'query' must be a name");
    if (given === undefined) throw new Error("the key 'args' is missing");
    if (!isList(given)) throw new Error("'args' must be a list");
    const dimension = dimensionIn(given) || 2;
    if (dimension !== 2 && dimension !== 3) throw new Error(`a vector has 2 or 3 coordinates, not ${dimension}`);
    const types = resolve(query, given, dimension, format.name);
    const args = types.map((type, i) => conform(given[i], type, format, dimension, `args[${i}]`));
    if (typeof general !== 'boolean') throw new Error("'general' must be true or false");
    if (!isList(listed)) throw new Error("'scalars' must be a list of names");
    for (const name of listed) {
      if (!scalars.some((x) => x === name)) throw new Error(`unknown scalar ${quoted(String(name))}`);
    }
    if (typeof within !== 'string') throw new Error("'within' must be a number");
    const allowance = numberIn(within);
    if (allowance.top < 0n) throw new Error("'within' must not be negative");

    const g = await this.#module(dimension);
    const { tree, saturated, refusal } = answer(g, query, args);
    this.observe?.(this.#line, g, query, args, tree);
    if (refusal) throw new Error(`${query}: ${refusal.message}`);
    if (saturated) this.#remark('the answer saturated');
    if (expect === undefined || !listed.includes(format.name)) return tree;
    if (!meets(tree, expect, format, query, allowance)) {
      ++this.totals.missed;
      this.#remark(`expected ${JSON.stringify(expect)}, got ${JSON.stringify(tree)}`);
    }
    ++this.totals.checked;
    return tree;
  }
}
