// Plain objects to C structs in WebAssembly's memory, and back.
import { GrazeError, expected, within } from './error.js';
import { Handle, type Owner } from './handle.js';
import type { Json } from './json.js';
import type { Scratch } from './memory.js';
import { type Format, outOfRange } from './numbers.js';
import { type Flat, type Schema, type Type } from './schema.js';
import { camel, isFields, isList, itemOf, typeNamed } from './schema.js';

export interface Codec {
  readonly size: number;
  readonly align: number;
  /** For a value that is `count` numbers of one type, and so may come from a typed array. */
  readonly numbers?: { readonly each: Codec; readonly count: number };
  readonly read: (at: number) => unknown;
  readonly write: (at: number, x: unknown) => void;
}

const handleKind = 1;
const deepest = 8;
const roundUp = (size: number, align: number) => Math.ceil(size / align) * align;
const isFlat = (x: unknown): x is Flat => ArrayBuffer.isView(x) && !(x instanceof DataView);

function whole(x: unknown, low: number, end: number): number {
  if (typeof x !== 'number' || !Number.isInteger(x)) expected('an integer');
  return x >= low && x < end ? x : outOfRange();
}

function wide(x: unknown, wrap: (bits: number, x: bigint) => bigint): bigint {
  const given = typeof x === 'bigint' ? x : BigInt(whole(x, 1 - 2 ** 53, 2 ** 53));
  return wrap(64, given) === given ? given : outOfRange();
}

export class Codecs<N> {
  readonly #known = new Map<string, Codec>();
  #depth = 0;

  constructor(
    private readonly schema: Schema,
    private readonly format: Format<N>,
    private readonly json: Json<N>,
    private readonly room: Scratch,
    private readonly owner: Owner,
  ) {}

  named(name: string): Codec {
    let found = this.#known.get(name);
    if (!found) {
      const type = typeNamed(this.schema, name);
      found = this[type.kind](type);
      this.#known.set(name, found);
    }
    return found;
  }

  private primitive({ name }: Type): Codec {
    const { room, format, owner } = this;
    const of = (size: number, read: Codec['read'], write: Codec['write']): Codec => {
      const each = { size, align: size, read, write };
      return { ...each, numbers: { each, count: 1 } };
    };
    const signed = (bits: number, x: bigint) => BigInt.asIntN(bits, x);
    const unsigned = (bits: number, x: bigint) => BigInt.asUintN(bits, x);
    const all: Record<string, Codec> = {
      scalar: of(8, (at) => format.read(room.view, at), (at, x) => format.write(room.view, at, x)),
      bool: of(
        1,
        (at) => room.bytes[at] !== 0,
        (at, x) => (room.bytes[at] = typeof x === 'boolean' ? +x : expected('true or false')),
      ),
      uint8: of(1, (at) => room.bytes[at], (at, x) => (room.bytes[at] = whole(x, 0, 256))),
      int32: of(
        4,
        (at) => room.view.getInt32(at, true),
        (at, x) => room.view.setInt32(at, whole(x, -(2 ** 31), 2 ** 31), true),
      ),
      uint32: of(
        4,
        (at) => room.view.getUint32(at, true),
        (at, x) => room.view.setUint32(at, whole(x, 0, 2 ** 32), true),
      ),
      int64: of(
        8,
        (at) => room.view.getBigInt64(at, true),
        (at, x) => room.view.setBigInt64(at, wide(x, signed), true),
      ),
      uint64: of(
        8,
        (at) => room.view.getBigUint64(at, true),
        (at, x) => room.view.setBigUint64(at, wide(x, unsigned), true),
      ),
      size: of(
        8,
        (at) => room.view.getUint32(at, true),
        (at, x) => room.view.setBigUint64(at, wide(x, unsigned), true),
      ),
      text: of(
        4,
        (at) => room.textAt(room.view.getUint32(at, true)),
        (at, x) => {
          if (typeof x !== 'string' || x.includes('\0')) expected('a string without a zero character');
          const bytes = new TextEncoder().encode(`${x}\0`);
          const first = room.take(bytes.length);
          room.bytes.set(bytes, first);
          room.view.setUint32(at, first, true);
        },
      ),
      handle: of(
        4,
        (at) => new Handle(owner, room.view.getUint32(at, true)),
        (at, x) => room.view.setUint32(at, Handle.addressIn(owner, x), true),
      ),
    };
    return all[name] ?? expected(`a type other than ${name}`);
  }

  private enum({ members }: Type): Codec {
    const { room } = this;
    const names = members.map((m) => `'${m.name}'`).join(' or ');
    return {
      size: 4,
      align: 4,
      read: (at) => members.find((m) => m.number === room.view.getInt32(at, true))?.name,
      write(at, x) {
        room.view.setInt32(at, (members.find((m) => m.name === x) ?? expected(names)).number, true);
      },
    };
  }

  /** A shape within a struct is a pointer. */
  private member(name: string): Codec {
    if (name !== 'shape') return this.named(name);
    const { room } = this;
    return {
      size: 4,
      align: 4,
      read: (at) => this.named(name).read(room.view.getUint32(at, true)),
      write: (at, x) => {
        const inner = room.take(this.named(name).size);
        room.view.setUint32(at, inner, true);
        this.named(name).write(inner, x);
      },
    };
  }

  private laidOut(names: readonly string[]) {
    let size = 0;
    let align = 1;
    const parts = names.map((name) => {
      const codec = this.member(name);
      const offset = roundUp(size, codec.align);
      size = offset + codec.size;
      align = Math.max(align, codec.align);
      return { offset, ...codec };
    });
    return { parts, size: roundUp(size, align), align };
  }

  private sequence(names: readonly string[]): Codec {
    const { parts, size, align } = this.laidOut(names);
    const first = names.every((name) => name === names[0]) ? parts[0]?.numbers : undefined;
    const check = (x: unknown) =>
      isList(x) && x.length === parts.length ? x : expected(`a list of ${parts.length} items`);
    const common = { size, align, numbers: first && { ...first, count: first.count * parts.length } };
    const { room, format } = this;
    // Vectors and rotations are most of what crosses, so they skip a call for each number.
    if (names.every((name) => name === 'scalar')) {
      return {
        ...common,
        read(at) {
          const { view } = room;
          const x = format.read(view, at);
          const y = format.read(view, at + 8);
          if (size === 16) return [x, y];
          const z = format.read(view, at + 16);
          return size === 24 ? [x, y, z] : [x, y, z, format.read(view, at + 24)];
        },
        write(at, x) {
          const all = check(x);
          for (let i = 0; i < all.length; ++i) format.write(room.view, at + 8 * i, all[i]);
        },
      };
    }
    return {
      ...common,
      read: (at) => parts.map((part) => part.read(at + part.offset)),
      write: (at, x) => parts.forEach((part, i) => part.write(at + part.offset, check(x)[i])),
    };
  }

  private tuple({ members }: Type): Codec {
    return this.sequence(members.map((m) => m.type));
  }

  private array(type: Type): Codec {
    return this.sequence(Array<string>(type.count).fill(itemOf(type)));
  }

  private record({ name, members }: Type): Codec {
    const { parts, size, align } = this.laidOut(members.map((m) => m.type));
    const fields = parts.map(({ offset, write }, i) => {
      const { name: key = '', type = '', fallback } = members[i] ?? {};
      const usual = fallback === undefined ? undefined : this.json.decode(type, fallback);
      return { key: camel(key), offset, write, usual };
    });
    return {
      size,
      align,
      read: this.schema.readers[name]?.(...parts) ?? expected(`a reader for ${name}`),
      write(at, x) {
        if (!isFields(x)) expected(`an object of type ${camel(name)}`);
        for (const { key, offset, write, usual } of fields) {
          const value = x[key] ?? usual;
          if (value === undefined) throw new GrazeError(`missing_field: ${camel(name)} lacks '${key}'`);
          try {
            write(at + offset, value);
          } catch (problem) {
            throw within(`.${key}`, problem);
          }
        }
      },
    };
  }

  private optional(type: Type): Codec {
    const { room } = this;
    const { size, align, read, write } = this.named(itemOf(type));
    return {
      size: align + size,
      align,
      read: (at) => (room.bytes[at] === 0 ? null : read(at + align)),
      write(at, x) {
        room.bytes[at] = x === null ? 0 : 1;
        if (x !== null) write(at + align, x);
      },
    };
  }

  private list(type: Type): Codec {
    const { room } = this;
    // A shape may hold a list of shapes, so the item's codec cannot be made yet.
    let known: Codec | undefined;
    const item = () => (known ??= this.named(itemOf(type)));
    return {
      size: 8,
      align: 4,
      read(at) {
        const { size, read } = item();
        const first = room.view.getUint32(at, true);
        const count = room.view.getUint32(at + 4, true);
        const out = [];
        for (let i = 0; i < count; ++i) out.push(read(first + i * size));
        return out;
      },
      write(at, x) {
        const { numbers, size } = item();
        if (!isList(x) && !(numbers && isFlat(x))) expected('a list');
        const each = numbers && isFlat(x) ? numbers.each : item();
        const count = (x.length * each.size) / size;
        if (!Number.isInteger(count)) throw new GrazeError('wrong_count: the last item is partial');
        const first = room.take(count * size);
        room.view.setUint32(at, first, true);
        room.view.setUint32(at + 4, count, true);
        for (let i = 0, end = (count * size) / each.size; i < end; ++i) {
          try {
            each.write(first + i * each.size, x[i]);
          } catch (problem) {
            throw within(`[${i}]`, problem);
          }
        }
      },
    };
  }

  private shape({ members }: Type): Codec {
    const { room, owner } = this;
    const kinds = members.map((m) => ({ ...this.named(m.type), ...m }));
    const byName = new Map<unknown, (typeof kinds)[number]>(kinds.map((k) => [camel(k.name), k]));
    const byNumber = new Map(kinds.map((k) => [k.number, k]));
    return {
      size: 8 + Math.max(...kinds.map((k) => k.size)),
      align: 8,
      read: (at) => byNumber.get(room.view.getInt32(at, true))?.read(at + 8),
      write: (at, x) => {
        if (x instanceof Handle) {
          room.view.setInt32(at, handleKind, true);
          room.view.setUint32(at + 8, Handle.addressIn(owner, x), true);
          return;
        }
        const kind = byName.get(isFields(x) && x.type) ?? expected('a handle, or the type of a shape');
        room.view.setInt32(at, kind.number, true);
        try {
          if (++this.#depth > deepest) throw new GrazeError('too_large: shapes are nested too deeply');
          kind.write(at + 8, x);
        } finally {
          --this.#depth;
        }
      },
    };
  }
}
