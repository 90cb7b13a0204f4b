import parseDuration from 'parse-duration';
import * as v from 'valibot';

const MESSAGE = 'expected a time with its unit, such as 90s, 10m or 1h, of at most 24 days.';

/** A length of time as people type it (`10m`, `1h 30m`), in milliseconds. */
export const Duration = v.pipe(
  v.string(MESSAGE),
  v.regex(/^(\d{1,10}(\.\d{1,10})? ?[A-Za-z]{1,12} *){1,5}$/, MESSAGE),
  v.transform((text) => parseDuration(text.toLowerCase()) ?? 0),
  // Node's timers fire at once for anything longer.
  v.check((milliseconds) => milliseconds > 0 && milliseconds < 2 ** 31, MESSAGE),
);
