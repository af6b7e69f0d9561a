// Writes the TypeScript types from the C interface's schema: node generate.js FROM TO
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const camel = (name) => name.replace(/_(.)/g, (_, c) => c.toUpperCase());
const pascal = (name) => camel(`_${name}`);

// The fields that a constructor in C++ lets its caller leave out, with their values in JSON.
function defaults(dimension) {
  const zero = Array(dimension).fill(0);
  const up = zero.with(1, 1);
  const rotation = dimension === 2 ? [1, 0] : [1, 0, 0, 0];
  const centered = { rotation, axis: up, extension: 0, widening: 0 };
  return {
    plane: { origin: zero, offset: 0 },
    half_space: { origin: zero, offset: 0 },
    frustum: { frame: {} },
    pose: { position: zero, rotation },
    anchor: { remainder: zero, beyond: zero },
    centered_capsule: centered,
    centered_cylinder: centered,
    centered_cone: centered,
    one_way: { front: up },
    dynamic_tree: { objects: [] },
    cell_grid: { origin: zero },
    height_field: { origin: [0, 0], cells: [] },
    mesh_options: { margin: 0, box: null },
    triangle_mesh: { options: {} },
    svg_item: { form: 'shape', shapes: [], vectors: [], t: null, stroke: '', fill: '', label: '' },
    character_options: { max_slope: '0.8', step_height: '0.35', snap_distance: '0.35', up },
  };
}

function complete(schema) {
  const fallbacks = defaults(schema.dimension);
  for (const type of schema.types) {
    for (const member of type.members) {
      member.fallback = fallbacks[type.name]?.[member.name];
      // A `std::size_t` has 64 bits in C, but is no key.
      if (member.type === 'uint64' && /index$|^columns$/.test(member.name)) member.type = 'size';
    }
  }
  schema.types.unshift({ name: 'size', kind: 'primitive', members: [] });
}

function declarations(schema) {
  const types = new Map(schema.types.map((type) => [type.name, type]));
  const isNumeric = (name) => {
    const { kind, members } = types.get(name);
    if (kind === 'primitive') return true;
    return (kind === 'tuple' || kind === 'array') && members.every((m) => isNumeric(m.type));
  };
  const spell = (name, input) => {
    const { kind, members, count } = types.get(name);
    const inner = () => spell(members[0].type, input);
    if (name === 'scalar') return input ? 'N | number' : 'N';
    if (name === 'uint64' || name === 'int64') return input ? 'bigint | number' : 'bigint';
    if (kind === 'primitive') return { bool: 'boolean', handle: 'Handle', text: 'string' }[name] ?? 'number';
    if (kind === 'enum') return pascal(name);
    if (kind === 'optional') return `${inner()} | null`;
    if (kind === 'array') return `readonly [${Array(count).fill(inner()).join(', ')}]`;
    if (kind !== 'list') return `${pascal(name)}${input ? 'Input' : ''}<N>`;
    return `readonly (${inner()})[]${input && isNumeric(members[0].type) ? ' | Flat' : ''}`;
  };
  // The language has no way to mark a type parameter as unused.
  const out = ['/* eslint-disable @typescript-eslint/no-unused-vars */'];
  for (const { name, kind, members, tag } of schema.types) {
    if (kind === 'enum') {
      out.push(`export type ${pascal(name)} = ${members.map((m) => `'${m.name}'`).join(' | ')};`);
    }
    for (const input of [false, true]) {
      const each = (f) => members.map((m) => f(m, camel(m.name), spell(m.type, input)));
      const head = () => `export type ${spell(name, input)} =`;
      if (kind === 'tuple') {
        out.push(`${head()} readonly [${each((_, key, type) => `${key}: ${type}`).join(', ')}];`);
      } else if (kind === 'record') {
        const mark = (m) => (input && m.fallback !== undefined ? '?' : '');
        const fields = each((m, key, type) => `  readonly ${key}${mark(m)}: ${type};`);
        if (tag) fields.unshift(`  readonly type${input ? '?' : ''}: '${camel(tag)}';`);
        out.push(`${head()} {\n${fields.join('\n')}\n};`);
      } else if (kind === 'shape') {
        const all = each((_, key, type) => (input ? `(${type} & { readonly type: '${key}' })` : type));
        out.push(`${head()}\n  | ${[...all, ...(input ? ['Handle'] : [])].join('\n  | ')};`);
      }
    }
  }
  const typed = {
    uint8_list: 'Uint8Array',
    uint64_list: 'BigUint64Array',
    scalar_list: 'N extends bigint ? BigInt64Array : Float64Array',
  };
  out.push('/** Each is the C++ function of the same name. */\nexport interface Calls<N> {');
  out.push(`  translated<K extends Exclude<Shape<N>['type'], 'triangleMesh'>>(
    a: ShapeInput<N> & { readonly type: K }, offset: VecInput<N>): Extract<Shape<N>, { type: K }>;`);
  for (const { name, result, parameters } of schema.calls) {
    const list = parameters.map((p, i) => {
      const type = spell(p.type, true) + (p.type === 'shape_list' ? ' | ShapeInput<N>' : '');
      if (parameters.slice(i).every((later) => later.optional)) return `${camel(p.name)}?: ${type}`;
      return `${camel(p.name)}: ${type}${p.optional ? ' | undefined' : ''}`;
    });
    const answer = result ? (typed[result] ?? spell(result, false)) : 'void';
    out.push(`  ${camel(name)}(${list.join(', ')}): ${answer};`);
  }
  return `${out.join('\n')}\n}\n`;
}

// One literal for each record is far quicker than a loop over the fields of any.
function readers({ types }) {
  return types
    .filter(({ kind }) => kind === 'record')
    .map(({ name, tag, members }) => {
      const fields = members.map((m, i) => `${camel(m.name)}: p${i}.read(at + p${i}.offset)`);
      if (tag) fields.unshift(`type: '${camel(tag)}'`);
      return `  ${name}: (${members.map((_, i) => `p${i}`).join(', ')}) => (at) => ({ ${fields.join(', ')} }),`;
    })
    .join('\n');
}

const [from, to] = process.argv.slice(2);
mkdirSync(to, { recursive: true });
for (const space of ['2d', '3d']) {
  const schema = JSON.parse(readFileSync(`${from}/schema_${space}.json`, 'utf8'));
  complete(schema);
  const brief = JSON.stringify(schema, (key, x) => (key === 'optional' && !x ? undefined : x));
  writeFileSync(
    `${to}/${space}.ts`,
    `// Written by tools/generate.js. N is the scalar as results hold it.
import type { Handle } from '../handle.js';
import type { Flat, Schema } from '../schema.js';

${declarations(schema)}
const readers: Schema['readers'] = {
${readers(schema)}
};

export const schema = { ...JSON.parse(${JSON.stringify(brief)}), readers } as Schema;
`,
  );
}
