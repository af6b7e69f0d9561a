// Values as the JSON that graze writes in C++: snake_case, with numbers as exact strings.
import { GrazeError, expected, quoted, within } from './error.js';
import { dyadicText, parseFraction } from './fraction.js';
import { type Format, outOfRange } from './numbers.js';
import { type Fields, type Schema, type Type } from './schema.js';
import { camel, isFields, isList, itemOf, typeNamed } from './schema.js';

/** `JSON.parse`, but bare numbers keep their text, and a key may not come twice. */
export function parseExactly(text: string): unknown {
  const open: Set<string>[] = [];
  const tokens = /("(?:[^"\\]|\\.)*")(\s*:)?|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|[[\]{}]/g;
  const quote = (token: string, string?: string, colon?: string) => {
    if (string !== undefined) {
      if (colon && open.at(-1)?.has(string)) throw new Error(`the key ${quoted(string.slice(1, -1))} appears twice`);
      if (colon) open.at(-1)?.add(string);
    } else if ('[{'.includes(token)) {
      if (open.push(new Set()) > 32) throw new Error('the JSON is nested too deeply');
    } else if (']}'.includes(token)) {
      open.pop();
    } else {
      return `"${token}"`;
    }
    return token;
  };
  try {
    const bare = text.replace(/^\uFEFF/, '');
    JSON.parse(bare);
    return JSON.parse(bare.replace(tokens, quote));
  } catch (problem) {
    throw new GrazeError(`malformed: ${(problem as Error).message}`, { cause: problem });
  }
}

export class Json<N> {
  constructor(
    private readonly schema: Schema,
    private readonly format: Format<N>,
  ) {}

  parse(text: string): N {
    const exact = parseFraction(text);
    const { value, saturated } = this.format.round(exact, 'nearest');
    if (saturated) outOfRange();
    return value === 0 && exact.top === 0n && /^\s*-/.test(text) ? (-0 as N) : value;
  }

  toFraction(x: N): string {
    return Object.is(x, -0) ? '-0' : dyadicText(this.format.exact(x));
  }

  /** x is a result, and so has every field. */
  encode(name: string, x: unknown): unknown {
    const type = typeNamed(this.schema, name);
    const { kind, members, tag } = type;
    if (name === 'scalar') return this.toFraction(x as N);
    if (typeof x === 'number' || typeof x === 'bigint') return `${x}`;
    if (kind === 'optional') return x === null ? null : this.encode(itemOf(type), x);
    if (isList(x)) return x.map((one, i) => this.encode(members[i]?.type ?? itemOf(type), one));
    if (!isFields(x)) return x;
    if (kind === 'shape') {
      return this.encode(members.find((m) => camel(m.name) === x.type)?.type ?? '', x);
    }
    const fields = members.map((m) => [m.name, this.encode(m.type, x[camel(m.name)])]);
    return Object.fromEntries(tag ? [['type', tag], ...fields] : fields);
  }

  decode(name: string, x: unknown): unknown {
    const type = typeNamed(this.schema, name);
    const { kind, members } = type;
    if (kind === 'enum' || name === 'bool' || name === 'text') return x;
    if (kind === 'optional') return x === null ? null : this.decode(itemOf(type), x);
    if (kind === 'record') return this.record(type, x);
    if (kind === 'shape') {
      if (!isFields(x) || typeof x.type !== 'string') expected("a shape: an object with a 'type'");
      const found = members.find((m) => m.name === x.type);
      if (found) return this.decode(found.type, x);
      throw new GrazeError(`wrong_type: there is no ${this.schema.dimension}D shape '${x.type}'`);
    }
    if (kind !== 'primitive') {
      if (!isList(x)) expected('a list');
      return x.map((one, i) => this.step(`[${i}]`, members[i]?.type ?? itemOf(type), one));
    }
    if (typeof x !== 'string' && typeof x !== 'number') expected('a number');
    if (name === 'scalar') return this.parse(`${x}`);
    const { top, bottom } = parseFraction(`${x}`);
    if (top % bottom !== 0n) expected('an integer');
    return name.endsWith('64') ? top / bottom : Number(top / bottom);
  }

  private step(step: string, name: string, x: unknown): unknown {
    try {
      return this.decode(name, x);
    } catch (problem) {
      throw within(step, problem);
    }
  }

  private record({ name, tag, members }: Type, x: unknown): Fields {
    if (!isFields(x) || (x.type ?? tag) !== tag) expected(`an object of type ${tag || name}`);
    for (const key of Object.keys(x)) {
      if (key === 'type' || members.some((m) => m.name === key)) continue;
      throw new GrazeError(`unknown_field: ${name} has no field '${key}'`);
    }
    const out: Fields = tag ? { type: camel(tag) } : {};
    for (const m of members) {
      const given = m.name in x ? x[m.name] : m.fallback;
      if (given === undefined) throw new GrazeError(`missing_field: ${name} lacks '${m.name}'`);
      out[camel(m.name)] = this.step(`.${m.name}`, m.type, given);
    }
    return out;
  }
}
