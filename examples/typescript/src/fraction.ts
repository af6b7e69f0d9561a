// Exact numbers, as JSON and the replay files write them.
import { GrazeError, quoted } from './error.js';

/** `bottom` is positive. */
export interface Fraction {
  readonly top: bigint;
  readonly bottom: bigint;
}

export type Rounding = 'nearest' | 'down' | 'up';

export const abs = (x: bigint): bigint => (x < 0n ? -x : x);

/** An integer, a decimal with any exponent up to 9999, or a fraction. */
export function parseFraction(text: string): Fraction {
  if (text.length > 20000) throw new GrazeError('too_large: the number has too many digits');
  const ratio = /^([+-]?\d+)\/([+-]?\d+)$/.exec(text.trim());
  if (ratio) {
    const [top, bottom] = [BigInt(ratio[1] ?? ''), BigInt(ratio[2] ?? '')];
    if (bottom === 0n) throw new GrazeError(`division_by_zero: ${quoted(text)} has a zero denominator`);
    return { top: bottom < 0n ? -top : top, bottom: abs(bottom) };
  }
  const [, sign = '', whole = '', part = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text.trim()) ?? [];
  if (whole + part === '') {
    throw new GrazeError(`invalid_text: ${quoted(text)} is not an integer, a decimal or a fraction`);
  }
  if (Math.abs(Number(exponent)) > 9999) {
    throw new GrazeError(`out_of_range: ${quoted(text)} is out of range: an exponent is at most 9999 in size`);
  }
  const power = BigInt(Number(exponent) - part.length);
  const top = BigInt(sign + whole + part);
  return power < 0n ? { top, bottom: 10n ** -power } : { top: top * 10n ** power, bottom: 1n };
}

/** x · 2^power */
export function scaled(x: Fraction, power: number): Fraction {
  const shift = BigInt(Math.abs(power));
  return power < 0 ? { ...x, bottom: x.bottom << shift } : { ...x, top: x.top << shift };
}

/** A tie goes to the even integer. */
export function toInteger({ top, bottom }: Fraction, mode: Rounding): bigint {
  const rest = ((top % bottom) + bottom) % bottom;
  const below = (top - rest) / bottom;
  if (rest === 0n || mode === 'down') return below;
  const past = 2n * rest - bottom;
  return mode === 'up' || past > 0n || (past === 0n && below % 2n !== 0n) ? below + 1n : below;
}

/** floor(log2 |x|), for x other than 0. */
export function binaryExponent(x: Fraction): number {
  const guess = abs(x.top).toString(2).length - x.bottom.toString(2).length;
  const { top, bottom } = scaled(x, -guess);
  return abs(top) < bottom ? guess - 1 : guess;
}

/** In lowest terms, for a `bottom` that is a power of two. */
export function dyadicText({ top, bottom }: Fraction): string {
  const lowest = top & -top;
  const common = top === 0n || lowest > bottom ? bottom : lowest;
  return common === bottom ? `${top / common}` : `${top / common}/${bottom / common}`;
}
