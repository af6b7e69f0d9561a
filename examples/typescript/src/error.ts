/** Refused input. The message starts with `code`. */
export class GrazeError extends Error {
  override readonly name = 'GrazeError';
  /** The name of graze's `errc`, such as `negative_size`. */
  readonly code: string;

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = message.slice(0, message.indexOf(':'));
  }
}

/** In quotes and cut short, for a message. */
export const quoted = (text: string): string => `'${text.slice(0, 48)}${text.length > 48 ? '...' : ''}'`;

export function expected(what: string): never {
  throw new GrazeError(`wrong_type: expected ${what}`);
}

/** The same error, with one more step of the way to the value at fault. */
export function within(step: string, problem: unknown): unknown {
  if (!(problem instanceof GrazeError)) return problem;
  const [cause, path = ')'] = problem.message.split(' (at ');
  return new GrazeError(`${cause} (at ${step}${path}`);
}
