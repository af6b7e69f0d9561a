// Checks a case's arguments against the schema, in the words of ./dev replay.
import { type GrazeError, quoted } from '../error.js';
import { type Fraction, parseFraction } from '../fraction.js';
import { schema as flat } from '../generated/2d.js';
import { schema as spatial } from '../generated/3d.js';
import type { Format } from '../numbers.js';
import { type Fields, type Schema, type Type } from '../schema.js';
import { isFields, isList, itemOf, typeNamed } from '../schema.js';

export const schemaFor = (dimension: number): Schema => (dimension === 2 ? flat : spatial);

export function numberIn(text: string): Fraction {
  try {
    return parseFraction(text);
  } catch (problem) {
    const { code, message } = problem as GrazeError;
    throw new Error(message.slice(code.length + 2), { cause: problem });
  }
}

/** The length of the first vector, or 0. */
export function dimensionIn(x: unknown): number {
  if (isFields(x) && x.type === 'height_field') return 3;
  if (typeof x !== 'object' || x === null) return 0;
  for (const [key, item] of Object.entries(x as Fields)) {
    if (key === 'rotation' || key === 'cells') continue;
    if (key === 'footprint') return 3;
    const found = isList(item) && typeof item[0] === 'string' ? item.length : dimensionIn(item);
    if (found !== 0) return found;
  }
  return 0;
}

const ownFrames = ['posed', 'obb', 'frustum', 'centered_capsule', 'centered_cylinder', 'centered_cone'];

/** The shape's type, and those of the shapes within it. */
const nesting = (x: unknown): unknown[] => (isFields(x) ? [x.type, ...nesting(x.shape)] : []);

class Checker {
  readonly #schema: Schema;

  /** After a throw, `path` is where the fault lies. */
  constructor(
    private readonly format: Format<unknown>,
    private readonly dimension: number,
    public path: string,
  ) {
    this.#schema = schemaFor(dimension);
  }

  check(x: unknown, name: string): unknown {
    const type = typeNamed(this.#schema, name);
    if (type.kind === 'shape') return this.#shape(x);
    if (type.kind === 'record') return this.#record(x, type);
    if (type.kind === 'optional') return x === null ? x : this.check(x, itemOf(type));
    if (type.kind !== 'primitive' && type.kind !== 'enum') return this.#list(x, type);
    if (name === 'bool' || type.kind === 'enum') return x;
    if (typeof x !== 'string') throw new Error('expected a number');
    if (this.format.round(numberIn(x), 'nearest').saturated) {
      throw new Error(`${quoted(x)} is out of the scalar's range`);
    }
    return x;
  }

  #within(step: string, x: unknown, name: string): unknown {
    this.path += step;
    const out = this.check(x, name);
    this.path = this.path.slice(0, -step.length);
    return out;
  }

  #list(x: unknown, type: Type): unknown[] {
    const { kind, members } = type;
    const count = kind === 'tuple' ? members.length : type.count;
    if (kind === 'tuple' && members.every((m) => m.type === 'scalar')) {
      const wanted = `expected a list of ${count} numbers`;
      if (!isList(x)) throw new Error(wanted);
      if (x.length !== count) {
        throw new Error(`mixed dimensions: ${wanted} in a ${this.dimension}D case, not ${x.length}`);
      }
    }
    if (!isList(x)) throw new Error('expected a list');
    if (count !== 0 && x.length !== count) throw new Error(`expected a list of ${count} items, not ${x.length}`);
    return x.map((one, i) => this.#within(`[${i}]`, one, members[i]?.type ?? itemOf(type)));
  }

  #record(given: unknown, { name, tag, members }: Type): Fields {
    const type = tag || name;
    // So a footprint can be just its points.
    const x = isList(given) && members.length === 1 ? { [members[0]?.name ?? '']: given } : given;
    if (!isFields(x) || (x.type ?? type) !== type) throw new Error(`expected an object of type ${type}`);
    for (const key of Object.keys(x)) {
      if (key === 'type' || members.some((m) => m.name === key)) continue;
      throw new Error(`unknown field ${quoted(key)} in ${type}`);
    }
    const out: Fields = tag ? { type } : {};
    for (const m of members) {
      if (m.name in x) out[m.name] = this.#within(`.${m.name}`, x[m.name], m.type);
      else if (m.fallback === undefined) throw new Error(`${type} lacks the field ${quoted(m.name)}`);
    }
    return out;
  }

  #shape(x: unknown): Fields {
    if (!isFields(x) || typeof x.type !== 'string') throw new Error("expected a shape: an object with a 'type'");
    const { type } = x;
    // Cases have these two forms besides those that are saved.
    const listed = type === 'solid_mesh' && !('mesh' in x);
    const name = listed ? 'triangle_mesh' : type === 'convex_view' ? 'convex' : type;
    const has = (schema: Schema) => typeNamed(schema, 'shape').members.some((m) => m.name === name);
    if (!has(this.#schema)) {
      if (!has(flat) && !has(spatial)) throw new Error(`unknown shape ${quoted(type)}`);
      throw new Error(`mixed dimensions: there is no ${this.dimension}D ${type}`);
    }
    const out = this.#record(x, { ...typeNamed(this.#schema, name), tag: type });
    const types = nesting(out);
    if (types.filter((one) => ownFrames.some((framed) => framed === one)).length > 2) {
      throw new Error('a shape has at most two nested frames');
    }
    if (types.filter((one) => one === 'expanded').length > 1) throw new Error('a shape is expanded at most once');
    return out;
  }
}

/** x, if it is of the named type, with its fields in order and its records' types named. */
export function conform(x: unknown, name: string, format: Format<unknown>, dimension: number, path: string): unknown {
  const walk = new Checker(format, dimension, path);
  try {
    return walk.check(x, name);
  } catch (problem) {
    throw new Error(`${walk.path}: ${(problem as Error).message}`, { cause: problem });
  }
}
