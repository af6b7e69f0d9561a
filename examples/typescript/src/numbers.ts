// The two scalars. A fixed64 is a bigint that counts units of 2^-32.
import { GrazeError, expected } from './error.js';
import { type Fraction, type Rounding, binaryExponent, scaled, toInteger } from './fraction.js';

export interface Format<N> {
  readonly name: 'fixed64' | 'double';
  readonly array: new (buffer: ArrayBuffer) => BigInt64Array | Float64Array;
  read(view: DataView, at: number): N;
  /** A number is rounded once, to nearest. */
  write(view: DataView, at: number, x: unknown): void;
  exact(x: N): Fraction;
  toNumber(x: N): number;
  /** The exponent of the step between values near x. */
  step(x: Fraction): number;
  round(x: Fraction, mode: Rounding): { value: N; saturated: boolean };
}

export function outOfRange(): never {
  throw new GrazeError("out_of_range: a value lies outside the scalar's range");
}

function finite(x: unknown): number {
  if (typeof x !== 'number') expected('a number');
  if (!Number.isFinite(x)) throw new GrazeError('not_finite: a number is NaN or infinite');
  return x;
}

const one = 2 ** 32;
const highest = 2n ** 63n - 1n;

export const fixed64: Format<bigint> = {
  name: 'fixed64',
  array: BigInt64Array,
  read: (view, at) => view.getBigInt64(at, true),
  write(view, at, x) {
    if (typeof x === 'bigint') {
      if (BigInt.asIntN(64, x) !== x) outOfRange();
      view.setBigInt64(at, x, true);
      return;
    }
    // Each of these steps is exact. Math.round takes a tie upward.
    const units = finite(x) * one;
    let raw = Math.round(units);
    if (raw - units === 0.5 && raw % 2 !== 0) --raw;
    if (!(raw >= -(2 ** 63) && raw < 2 ** 63)) outOfRange();
    const high = Math.floor(raw / one);
    view.setUint32(at, raw - high * one, true);
    view.setInt32(at + 4, high, true);
  },
  exact: (x) => ({ top: x, bottom: 1n << 32n }),
  toNumber: (x) => Number(x) / one,
  step: () => -32,
  round(x, mode) {
    const raw = toInteger(scaled(x, 32), mode);
    const value = raw > highest ? highest : raw < ~highest ? ~highest : raw;
    return { value, saturated: value !== raw };
  },
};

const bits = new DataView(new ArrayBuffer(8));

export const float64: Format<number> = {
  name: 'double',
  array: Float64Array,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, x) => view.setFloat64(at, finite(x), true),
  exact(x) {
    bits.setFloat64(0, Math.abs(x));
    const exponent = bits.getUint16(0) >> 4;
    const digits = BigInt.asUintN(52, bits.getBigUint64(0)) + (exponent > 0 ? 1n << 52n : 0n);
    return scaled({ top: x < 0 ? -digits : digits, bottom: 1n }, Math.max(exponent, 1) - 1075);
  },
  toNumber: (x) => x,
  step: (x) => (x.top === 0n ? -1074 : Math.max(binaryExponent(x) - 52, -1074)),
  round(x, mode) {
    const step = this.step(x);
    const steps = toInteger(scaled(x, -step), mode);
    // The digits' leading one carries into the exponent's field.
    const pattern = (steps < 0n ? -steps : steps) + (BigInt(step + 1074) << 52n);
    const limit = (2047n << 52n) - 1n;
    bits.setBigUint64(0, pattern > limit ? limit : pattern);
    return { value: (x.top < 0n ? -1 : 1) * bits.getFloat64(0), saturated: pattern > limit };
  },
};
