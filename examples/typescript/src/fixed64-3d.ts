import { type Calls, type Shape, type ShapeInput, type VecInput, schema } from './generated/3d.js';
import { type Basics, type Source, instantiate } from './module.js';
import { fixed64 } from './numbers.js';

export type * from './generated/3d.js';
export { GrazeError } from './error.js';
export type { Handle } from './handle.js';

export type Graze = Calls<bigint> &
  Basics<bigint, Shape<bigint>, ShapeInput<bigint>, VecInput<bigint>>;

/** Loads the WebAssembly that lies beside this file, or else from `source`. */
export async function load(source?: Source): Promise<Graze> {
  const from = source ?? new URL('./fixed64-3d.wasm', import.meta.url);
  return (await instantiate(from, schema, fixed64)) as Graze;
}
