import { GrazeError } from './error.js';

export interface Allocator {
  readonly memory: WebAssembly.Memory;
  readonly malloc: (size: number) => number;
  readonly free: (address: number) => void;
}

const scratchSize = 1 << 16;

/** Room for the arguments and result of one call. */
export class Scratch {
  view: DataView;
  bytes: Uint8Array;
  readonly #heap: Allocator;
  readonly #start: number;
  readonly #large: number[] = [];
  #used = 0;

  constructor(heap: Allocator) {
    this.#heap = heap;
    this.#start = heap.malloc(scratchSize);
    this.view = new DataView(heap.memory.buffer);
    this.bytes = new Uint8Array(heap.memory.buffer);
  }

  /** Memory that grows leaves its old views empty. */
  refresh(): void {
    if (this.bytes.length !== 0) return;
    this.view = new DataView(this.#heap.memory.buffer);
    this.bytes = new Uint8Array(this.#heap.memory.buffer);
  }

  take(size: number): number {
    const at = this.#start + this.#used;
    if (size <= scratchSize - this.#used) {
      this.#used += (size + 7) & ~7;
      return at;
    }
    const block = size < 2 ** 31 ? this.#heap.malloc(size) >>> 0 : 0;
    if (block === 0) throw new GrazeError('out_of_memory: there is no room for the arguments');
    this.#large.push(block);
    this.refresh();
    return block;
  }

  /** The C string at an address. */
  textAt(first: number): string {
    return new TextDecoder().decode(this.bytes.subarray(first, this.bytes.indexOf(0, first)));
  }

  /** What `release` goes back to. A getter of an argument may make a call of its own. */
  mark(): number {
    return this.#large.length * 2 * scratchSize + this.#used;
  }

  release(mark: number): void {
    this.#used = mark % (2 * scratchSize);
    while (this.mark() > mark) this.#heap.free(this.#large.pop() ?? 0);
  }
}
