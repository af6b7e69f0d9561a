import { type Fraction, type Rounding, abs, scaled } from '../fraction.js';
import type { Format } from '../numbers.js';
import { isFields, isList } from '../schema.js';
import { numberIn } from './conform.js';

/** Whether the answer is `expect` once that is rounded, to within so many last places. */
export function meets<N>(
  answer: unknown,
  expect: unknown,
  format: Format<N>,
  query: string,
  within: Fraction,
): boolean {
  const sameNumber = (x: Fraction, text: string, mode: Rounding) => {
    const y = format.exact(format.round(numberIn(text.replace(/^~/, '')), mode).value);
    const [left, right] = [x.top * y.bottom, y.top * x.bottom];
    // At a power of two, the step is that of the side on which the answer lies.
    const room = scaled(within, format.step(abs(left) < abs(right) ? x : y));
    return abs(left - right) * room.bottom <= room.top * x.bottom * y.bottom;
  };
  const same = (got: unknown, wanted: unknown, mode: Rounding): boolean => {
    if (typeof got === 'string' && typeof wanted === 'string' && /^-?\d/.test(got)) {
      return sameNumber(numberIn(got), wanted, mode);
    }
    if (isList(got) && isList(wanted)) {
      return got.length === wanted.length && got.every((x, i) => same(x, wanted[i], mode));
    }
    if (!isFields(got) || !isFields(wanted)) return got === wanted;
    return Object.entries(wanted).every(([key, x]) =>
      same(got[key], x, query !== 'bounds' ? 'nearest' : key === 'min' ? 'down' : 'up'),
    );
  };
  return same(answer, expect, 'nearest');
}
