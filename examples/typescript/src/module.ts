// Loads one scalar and dimension, and makes a function of each call in its schema.
import { type Codec, Codecs } from './codec.js';
import { GrazeError, expected, within } from './error.js';
import { Json, parseExactly } from './json.js';
import { type Allocator, Scratch } from './memory.js';
import type { Format } from './numbers.js';
import { type Call, type Member, type Schema, camel, isList, typeNamed } from './schema.js';

/** Where the WebAssembly is, its bytes, or a compiled module. */
export type Source = URL | string | BufferSource | WebAssembly.Module;

/** What a module has besides the C++ functions. */
export interface Basics<N, Shape, ShapeInput, VecInput> {
  /** The scalar that is nearest to x. */
  scalar(x: N | number): N;
  /** The number that is nearest to x, for drawing. */
  toNumber(x: N): number;
  /** An integer, a decimal or a fraction, rounded once. */
  parse(text: string): N;
  /** The exact value, such as `-1/2`. */
  toFraction(x: N | number): string;
  toJson(shape: ShapeInput): string;
  fromJson(text: string): Shape;
  /** `state_hash`. A number counts as a scalar and a list as a vector. */
  stateHash(...values: (ShapeInput | VecInput | N | number | boolean)[]): bigint;
}

type Callable = (...given: unknown[]) => unknown;

interface Exports extends Allocator {
  readonly _initialize: () => void;
  readonly __stack_pointer: WebAssembly.Global;
  readonly graze_message: (status: number) => number;
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== 'string' && !(source instanceof URL)) return WebAssembly.compile(source);
  if (String(source).startsWith('file:')) {
    // A name that bundlers do not follow, since browsers never come here.
    const name = 'node:fs/promises';
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile: (at: URL) => Promise<BufferSource>;
    };
    return WebAssembly.compile(await files.readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${String(source)} gave the status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The C library names a few system calls, which it makes only on its way to an abort. */
function importsOf(module: WebAssembly.Module, raise: (status: number) => never) {
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) {
    system[name] = () => {
      throw new WebAssembly.RuntimeError(`graze has no use for ${name}`);
    };
  }
  return { graze: { raise }, wasi_snapshot_preview1: system };
}

export async function instantiate<N>(
  source: Source,
  schema: Schema,
  format: Format<N>,
): Promise<unknown> {
  const module = await compile(source);
  const instance = await WebAssembly.instantiate(module, importsOf(module, raise));
  const wasm = instance.exports as unknown as Exports;
  const exported = (name: string) =>
    (instance.exports[`graze_${format.name}_${schema.dimension}d_${name}`] ??
      expected(`the WebAssembly for ${format.name} in ${schema.dimension}D`)) as Callable;
  const owner = { destroy: exported('destroy') };
  wasm._initialize();
  const stackTop: unknown = wasm.__stack_pointer.value;
  const room = new Scratch(wasm);
  const json = new Json(schema, format);
  const codecs = new Codecs(schema, format, json, room, owner);

  function raise(status: number): never {
    room.refresh();
    throw new GrazeError(room.textAt(wasm.graze_message(status)));
  }

  /** An argument as C takes it: a number by value, and all else by its address. */
  function passer({ type, optional }: Member): (x: unknown) => unknown {
    const { size, write } = codecs.named(type);
    const place = (x: unknown) => {
      const at = room.take(size);
      write(at, type === 'shape_list' && !isList(x) ? [x] : x);
      return at;
    };
    if (optional) return (x) => (x === undefined ? 0 : place(x));
    const { kind } = typeNamed(schema, type);
    if (kind !== 'primitive' && kind !== 'enum') return place;
    return (x) => {
      const at = place(x);
      if (type === 'scalar') return format.read(room.view, at);
      if (size === 8) return room.view.getBigInt64(at, true);
      return size === 4 ? room.view.getInt32(at, true) : room.bytes[at];
    };
  }

  /** A list of plain numbers comes back as a typed array. */
  function resultOf(name: string): Pick<Codec, 'size' | 'read'> {
    const array = { uint8_list: Uint8Array, uint64_list: BigUint64Array, scalar_list: format.array }[name];
    if (!array) return codecs.named(name);
    const read = (at: number) => {
      const first = room.view.getUint32(at, true);
      const size = room.view.getUint32(at + 4, true) * (array === Uint8Array ? 1 : 8);
      return new array(room.bytes.slice(first, first + size).buffer);
    };
    return { size: 8, read };
  }

  function bind({ name, result, parameters }: Call): Callable {
    const body = exported(name);
    const passers = parameters.map(passer);
    const answer = result ? resultOf(result) : undefined;
    return (...given) => {
      if (given.length > passers.length) expected(`at most ${passers.length} arguments`);
      const mark = room.mark();
      try {
        const passed: unknown[] = [];
        try {
          for (const pass of passers) passed.push(pass(given[passed.length]));
        } catch (problem) {
          throw within(camel(parameters[passed.length]?.name ?? ''), problem);
        }
        const out = answer ? room.take(answer.size) : 0;
        passed.push(out);
        const status = body(...passed) as number;
        if (status !== 0) raise(status);
        room.refresh();
        return answer?.read(out);
      } catch (problem) {
        // An error that passes through WebAssembly runs the destructors, but pops no frames.
        wasm.__stack_pointer.value = stackTop;
        room.refresh();
        throw problem;
      } finally {
        room.release(mark);
      }
    };
  }

  const calls = Object.fromEntries(schema.calls.map((one) => [camel(one.name), bind(one)]));
  const call = (name: string, ...given: unknown[]) => calls[name]?.(...given);
  const cell = new DataView(new ArrayBuffer(8));
  const scalar = (x: unknown) => (format.write(cell, 0, x), format.read(cell, 0));
  const hasherOf = (x: unknown) => {
    if (typeof x === 'object') return isList(x) ? 'hashVec' : 'hashShape';
    return typeof x === 'boolean' ? 'hashBool' : 'hashScalar';
  };
  const basics: Basics<N, unknown, unknown, unknown> = {
    scalar,
    toNumber: (x) => format.toNumber(scalar(x)),
    parse: (text) => json.parse(text),
    toFraction: (x) => json.toFraction(scalar(x)),
    toJson: (shape) => JSON.stringify(json.encode('shape', call('shape', shape))),
    fromJson: (text) => call('shape', json.decode('shape', parseExactly(text))),
    stateHash: (...values) =>
      values.reduce((hash, x) => call(hasherOf(x), hash, x), call('hashStart')) as bigint,
  };
  return { ...calls, ...basics };
}
