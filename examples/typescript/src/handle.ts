import { GrazeError, expected } from './error.js';

/** The module that a handle's memory belongs to. */
export interface Owner {
  destroy(address: number): void;
}

/** A shape that is built once and kept in WebAssembly's memory, until it is freed. */
export class Handle implements Disposable {
  readonly #owner: Owner;
  #address: number;

  constructor(owner: Owner, address: number) {
    this.#owner = owner;
    this.#address = address;
  }

  static addressIn(owner: Owner, handle: unknown): number {
    if (!(handle instanceof Handle) || handle.#owner !== owner) expected('a handle of this module');
    if (handle.#address === 0) throw new GrazeError('stale_handle: the handle has been freed');
    return handle.#address;
  }

  /** A second call does nothing. A tree or a pose that holds the shape keeps it. */
  free(): void {
    if (this.#address !== 0) this.#owner.destroy(this.#address);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
