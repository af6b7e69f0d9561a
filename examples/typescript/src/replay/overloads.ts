// Finds the types of a case's arguments.
import { quoted } from '../error.js';
import { type Call, type Schema, isFields, isList, itemOf, typeNamed } from '../schema.js';
import { schemaFor } from './conform.js';

/** Where a case's arguments are not those of the package's function. */
const listed: Record<string, readonly string[]> = {
  all_pairs_within: ['shape_list scalar', 'shape_list shape_list scalar'],
  closest_anchor: ['shape vec', 'shape point', 'shape anchor'],
  closest_point: ['shape vec', 'shape point', 'shape anchor'],
  collide: ['polygon polygon', 'polygon polygon scalar'],
  compare_distance: ['shape shape scalar', 'shape shape shape', 'shape shape shape shape'],
  escape: ['polygon polygon', 'polygon polygon scalar'],
  for_each_manifold: ['shape shape', 'shape shape scalar'],
  interval: ['ray shape', 'segment shape', 'segment shape scalar'],
  manifold: ['shape shape', 'shape shape vec', 'shape shape scalar'],
  raycast: ['ray shape', 'segment shape'],
  side_of: ['plane shape', 'half_space shape'],
};

/** A handle would never be freed, and a case has no way to write the other types. */
function isAsked(schema: Schema, { result, parameters }: Call): boolean {
  const isWritten = (name: string) => /^(scalar|vec|rotation|pose|shape|shape_list)$/.test(name);
  const isShape = (name: string) => typeNamed(schema, 'shape').members.some((m) => m.type === name);
  return result !== 'handle' && parameters.every(({ type }) => isWritten(type) || isShape(type));
}

function overloads(schema: Schema, query: string): string[][] {
  if (Object.hasOwn(listed, query)) return listed[query]?.map((one) => one.split(' ')) ?? [];
  const call = schema.calls.find((one) => one.name === query && isAsked(schema, one));
  if (!call) return [];
  const types = call.parameters.map(({ type }) => type);
  const all = [];
  for (let count = call.parameters.filter((p) => !p.optional).length; count <= types.length; ++count) {
    const taken = types.slice(0, count);
    if (taken.includes('shape_list')) all.push(taken.map((type) => type.replace('shape_list', 'shape')));
    all.push(taken);
  }
  return all;
}

function suits(schema: Schema, x: unknown, name: string): boolean {
  const { kind } = typeNamed(schema, name);
  if (kind === 'primitive') return typeof x === 'string';
  if (kind === 'record') return isFields(x) && x.type === name;
  return kind === 'shape' ? isFields(x) : isList(x);
}

function describe(schema: Schema, name: string): string {
  const type = typeNamed(schema, name);
  if (type.kind === 'list') return `list of ${describe(schema, itemOf(type))}s`;
  return name === 'vec' ? `${schema.dimension}D vector` : name === 'scalar' ? 'number' : name;
}

/** The parameter types of the overload that the arguments suit. */
export function resolve(query: string, args: readonly unknown[], dimension: number, scalar: string): string[] {
  const schema = schemaFor(dimension);
  const all = overloads(schema, query);
  const found = all.find((types) => types.length === args.length && types.every((t, i) => suits(schema, args[i], t)));
  if (found) return found;
  if (all.length > 0) {
    const signatures = all.map((types) => `(${types.map((name) => describe(schema, name)).join(', ')})`);
    throw new Error(`wrong arguments: ${query} takes ${signatures.join(' or ')}`);
  }
  if (overloads(schemaFor(2), query).length === 0) throw new Error(`unknown query ${quoted(query)}`);
  throw new Error(`there is no ${dimension}D ${query} for ${scalar}`);
}
