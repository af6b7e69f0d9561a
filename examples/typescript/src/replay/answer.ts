// Answers one case through the package's public functions.
import { GrazeError, within } from '../error.js';
import type { Basics } from '../module.js';
import { type Fields, camel, isFields, isList } from '../schema.js';

export type Module = Basics<unknown, unknown, unknown, unknown>;

/** An answer as JSON has it, and whether any of it saturated. */
export interface Answer {
  readonly tree: unknown;
  readonly saturated: boolean;
}

const snake = (name: string) => name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);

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

/** Cases have short forms for a few shapes. */
function asSaved(x: unknown): unknown {
  if (isList(x)) return x.map(asSaved);
  if (!isFields(x)) return x;
  const out = Object.fromEntries(Object.entries(x).map(([key, item]) => [key, asSaved(item)]));
  if (isList(out.footprint)) out.footprint = { points: out.footprint };
  if (out.type === 'convex_view') out.type = 'convex';
  if (out.type !== 'solid_mesh' || 'mesh' in out) return out;
  return { type: out.type, mesh: { ...out, type: 'triangle_mesh' } };
}

function argument(g: Module, x: unknown): unknown {
  if (typeof x === 'string') return g.parse(x);
  if (isFields(x) && x.type === 'pose') {
    const given = Object.entries(x).filter(([key]) => key !== 'type');
    return Object.fromEntries(given.map(([key, one]) => [key, argument(g, one)]));
  }
  return isList(x) ? x.map((one) => argument(g, one)) : g.fromJson(JSON.stringify(asSaved(x)));
}

function pick(x: unknown, ...keys: string[]): unknown {
  return isFields(x) ? Object.fromEntries(keys.map((key) => [key, x[key]])) : x;
}

/** Where C++ has overloads, the package has several names or optional arguments. */
function ask(g: Module, query: string, args: unknown[]): unknown {
  const all = g as unknown as Record<string, (...given: unknown[]) => unknown>;
  const call = (name: string, ...given: unknown[]) => {
    if (!Object.hasOwn(all, name) || name === 'create') throw new Error(`unknown query '${query}'`);
    return all[name]?.(...given);
  };
  const [a, b, c] = args;
  const name = camel(query);
  if (query === 'compare_distance' && isFields(c)) {
    return call('compareDistances', ...(args.length === 3 ? [a, b, a, c] : args));
  }
  if (query === 'manifold' && isList(c)) return call(name, a, b, undefined, ...args.slice(2));
  if (/^closest_(point|anchor)$/.test(query) && isFields(b)) {
    return b.type === 'point' ? call(name, a, b.at) : (call(`${name}s`, ...args) as Fields).onA;
  }
  if (query === 'all_pairs_within') {
    const [first, second] = args.filter(isList).map((shapes) => ({
      type: 'dynamicTree',
      objects: shapes.map((shape, key) => [key, shape]),
    }));
    const pairs = call(name, first, second, args.at(-1)) as Record<string, { key: bigint }>[];
    return pairs.map((pair) => Object.values(pair).map(({ key }) => Number(key)));
  }
  if (query === 'for_each_manifold') {
    const point = (x: Fields) => ({
      ...(pick(x, 'depth', 'onA', 'onB') as Fields),
      id: (x.id as Fields).features,
      aPart: (x.aPiece as Fields).part,
      bPart: (x.bPiece as Fields).part,
    });
    const found = call('manifolds', ...args) as (Fields & { points: Fields[] })[];
    return found.map(({ depth, normal, points }) => ({ depth, normal, points: points.map(point) }));
  }
  return call(name, ...args);
}

export function answer(g: Module, query: string, args: unknown[]): Answer {
  const given = args.map((x, i) => {
    try {
      return argument(g, x);
    } catch (problem) {
      throw within(`args[${i}]`, problem);
    }
  });
  let found;
  try {
    found = ask(g, query, given);
  } catch (problem) {
    throw problem instanceof GrazeError ? new Error(`${query}: ${problem.message}`) : problem;
  }
  let saturated = isFields(found) && found.saturated === true;
  if (query.startsWith('sweep_between')) {
    found = pick(found, 't', 'saturated', 'startedInside', 'point', 'normal', 'tDown');
  }
  if (query === 'gap') found = pick(found, 'length', 'start', 'end');
  if (query === 'collide' || query === 'escape') found = pick(found, 'depth', 'normal', 'edge');

  const written = (x: unknown): unknown => {
    if (Number.isSafeInteger(x)) return String(x);
    if (typeof x === 'number' || typeof x === 'bigint') return g.toFraction(x);
    if (isList(x)) return x.map(written);
    if (!isFields(x)) return x;
    saturated ||= x.saturated === true;
    if ('value' in x || 'rows' in x) return written(x.value ?? x.rows);
    const fields = Object.entries(x)
      .filter(([key, item]) => item !== null || (key !== 'triangleIndex' && key !== 'cell'))
      .map(([key, item]) => [snake(key), key === 'type' ? snake(String(item)) : written(item)]);
    return Object.fromEntries(fields);
  };
  const tree = written(found);
  return { tree, saturated };
}
