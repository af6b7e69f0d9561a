// Answers one case through the package's public functions.
import { GrazeError } from '../error.js';
import type { Basics } from '../module.js';
import { type Fields, camel, isFields, isList } from '../schema.js';

export type Module = Basics<unknown, unknown, unknown, unknown> & { toSvg(items: unknown): string };

/** An answer as JSON has it, and whether any of it saturated; or else the query's error. */
export interface Answer {
  readonly tree?: unknown;
  readonly refusal?: GrazeError;
  readonly saturated: boolean;
}

const snake = (name: string) => name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);

/** Cases have short forms for a few shapes. */
function asSaved(x: unknown): unknown {
  if (isList(x)) return x.map(asSaved);
  if (!isFields(x)) return x;
  const out = Object.fromEntries(Object.entries(x).map(([key, item]) => [key, asSaved(item)]));
  if (out.type === 'convex_view') out.type = 'convex';
  if (out.type !== 'solid_mesh' || 'mesh' in out) return out;
  return { type: out.type, mesh: { ...out, type: 'triangle_mesh' } };
}

/** A shape that its factory refuses is named, the innermost first. */
function shapeOf(g: Module, x: Fields): unknown {
  try {
    return g.fromJson(JSON.stringify(asSaved(x)));
  } catch (problem) {
    if (!(problem instanceof GrazeError)) throw problem;
    const parts = Object.values(x).flat().filter(isFields);
    for (const part of parts) if (part.type !== 'pose' && 'type' in part) shapeOf(g, part);
    const name = problem.code.endsWith('_rotation') ? 'rotation' : String(x.type);
    throw new Error(`${name}: ${problem.message}`, { cause: problem });
  }
}

/** A case's value as the package takes it. */
export function argument(g: Module, x: unknown): unknown {
  if (typeof x === 'string') return g.parse(x);
  if (!isFields(x)) return isList(x) ? x.map((one) => argument(g, one)) : x;
  if (x.type !== 'pose') return shapeOf(g, x);
  const given = Object.entries(x).filter(([key]) => key !== 'type');
  return Object.fromEntries(given.map(([key, one]) => [key, argument(g, one)]));
}

function pick(x: unknown, ...keys: string[]): unknown {
  return isFields(x) ? Object.fromEntries(keys.map((key) => [key, x[key]])) : x;
}

/** Where C++ has overloads, the package has several names or optional arguments. */
function ask(g: Module, query: string, args: unknown[]): unknown {
  const all = g as unknown as Record<string, (...given: unknown[]) => unknown>;
  const call = (name: string, ...given: unknown[]) => all[name]?.(...given);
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
  const given = args.map((x) => argument(g, x));
  let found;
  try {
    found = ask(g, query, given);
  } catch (problem) {
    if (problem instanceof GrazeError) return { saturated: false, refusal: problem };
    throw problem;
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
