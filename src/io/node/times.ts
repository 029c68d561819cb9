// Days and times since 1970 in ISO 8601, with all of their digits and for any year. A Date has neither.

const MILLISECONDS_A_DAY = 86_400_000;
const SECONDS_A_DAY = 86_400n;
/** The Gregorian calendar repeats after 400 years. */
const [CYCLE_YEARS, CYCLE_DAYS] = [400, 146_097];

const modulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;

export function isoDay(days: number): string {
  const cycles = Math.floor(days / CYCLE_DAYS);
  const date = new Date((days - cycles * CYCLE_DAYS) * MILLISECONDS_A_DAY);
  const year = date.getUTCFullYear() + CYCLE_YEARS * cycles;
  return (year < 0 ? "-" : "") + String(Math.abs(year)).padStart(4, "0") + date.toISOString().slice(4, 10);
}

/** A tick is 10^−digits seconds. */
export function isoTime(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const ofDay = modulo(ticks, SECONDS_A_DAY * perSecond);
  const day = isoDay(Number((ticks - ofDay) / (SECONDS_A_DAY * perSecond)));
  const clock = new Date(1000 * Number(ofDay / perSecond)).toISOString().slice(10, 19);
  return day + clock + (digits > 0 ? `.${String(ofDay % perSecond).padStart(digits, "0")}` : "");
}
