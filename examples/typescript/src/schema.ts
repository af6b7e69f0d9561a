// The C interface's own account of its types and calls.

export interface Member {
  readonly name: string;
  readonly type: string;
  /** An enumerator's value, or a shape's number. */
  readonly number: number;
  /** A parameter that may be left out. */
  readonly optional?: boolean;
  /** The JSON that stands for a field that is left out. */
  readonly fallback?: unknown;
}

export interface Type {
  readonly name: string;
  readonly kind: 'primitive' | 'enum' | 'record' | 'tuple' | 'array' | 'list' | 'optional' | 'shape';
  readonly tag: string;
  readonly count: number;
  readonly members: readonly Member[];
}

export interface Call {
  readonly name: string;
  /** Empty if there is none. */
  readonly result: string;
  readonly parameters: readonly Member[];
}

/** A field of a struct in WebAssembly's memory. */
interface Part {
  readonly offset: number;
  readonly read: (at: number) => unknown;
}

export interface Schema {
  readonly dimension: number;
  readonly types: readonly Type[];
  readonly calls: readonly Call[];
  /** For each record, what reads the struct at an address, given its fields. */
  readonly readers: Record<string, (...parts: Part[]) => (at: number) => unknown>;
}

/** A list's numbers one after another, such as x, y, z, x, y, z. */
export type Flat =
  | Float64Array
  | Float32Array
  | BigInt64Array
  | BigUint64Array
  | Int32Array
  | Uint32Array
  | Uint16Array
  | Uint8Array;

export type Fields = Record<string, unknown>;

export const isFields = (x: unknown): x is Fields =>
  typeof x === 'object' && x !== null && !Array.isArray(x);

export const isList = (x: unknown): x is unknown[] => Array.isArray(x);

export const camel = (name: string): string =>
  name.replace(/_(.)/g, (_, c: string) => c.toUpperCase());

export function typeNamed(schema: Schema, name: string): Type {
  const found = schema.types.find((type) => type.name === name);
  if (!found) throw new Error(`the schema lacks ${name}`);
  return found;
}

/** The type that a list, an array or an optional holds. */
export const itemOf = (type: Type): string => type.members[0]?.type ?? '';
