const DAY_S = 86_400;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const STAMP =
  /^(?:(.{6,30}?)(?:T|,? +|_))?(?:(\d{1,2}):)?(\d{1,2}):(\d\d(?:[.,]\d+)?) ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
/** As DJI's logs count the flight: `1m 2.5s`. */
const DURATION = /^(?:(\d+)h ?)?(?:(\d+)m(?:in)? ?)?(\d+(?:[.,]\d+)?) ?s$/i;

/**
 * Reads the time stamps of one track, in their order, as seconds from some start. Only their differences count, so a
 * missing time zone does no harm. Of day/month and month/day, the order that gives the smaller step is taken.
 */
export class TimeReader {
  #date: string | undefined;
  #midnightsS: number[] = [];
  #dayS = 0;
  #lastClockS = 0;
  #minute: { text: string; startS: number } | undefined;

  /** Unset if the text is no time. */
  read(text: string): number | undefined {
    // Fast path: most timestamps differ from the previous one only in their seconds.
    const minute = this.#minute;
    if (minute && text.startsWith(minute.text) && text.endsWith("Z")) {
      const seconds = Number(text.slice(minute.text.length, -1) || Number.NaN);
      if (seconds >= 0 && seconds < 61) return minute.startS + seconds;
    }
    const match = STAMP.exec(text);
    if (!match) return durationS(text);
    const [, date, first, second, third, half, sign, zoneHours, zoneMinutes] = match;
    // After a date, two numbers are hours and minutes. Alone, they are what a spreadsheet leaves: minutes and seconds.
    const parts = first ? [first, second, third] : date || half ? [second, third, "0"] : ["0", second, third];
    const [hours, minutes, seconds] = parts.map((part) => Number(part.replace(",", ".")));
    if (hours > 24 || minutes > 59 || seconds >= 61) return undefined;
    const dayHours = half ? (hours % 12) + (/p/i.test(half) ? 12 : 0) : hours;
    const clockS = dayHours * 3600 + minutes * 60 + seconds;
    if (date === undefined) {
      const wrapS = first || half ? DAY_S : 3600;
      if (clockS < this.#lastClockS - wrapS / 2) this.#dayS += wrapS;
    } else if (date !== this.#date && !this.#advanceDate(date)) return undefined;
    this.#lastClockS = clockS;
    const zoneS = sign ? Number(`${sign}1`) * (Number(zoneHours) * 3600 + Number(zoneMinutes ?? 0) * 60) : 0;
    const startS = this.#dayS + dayHours * 3600 + minutes * 60 - zoneS;
    const isUtc = date && first && text.endsWith("Z");
    this.#minute = isUtc ? { text: text.slice(0, text.lastIndexOf(":") + 1), startS } : undefined;
    return startS + seconds;
  }

  #advanceDate(date: string): boolean {
    const midnightsS = midnightsOf(date);
    if (midnightsS.every(Number.isNaN)) return false;
    const stepsS = midnightsS.map((dayS, way) => dayS - this.#midnightsS[way]).filter(Number.isFinite);
    this.#dayS += stepsS.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
    this.#date = date;
    this.#midnightsS = midnightsS;
    return true;
  }
}

function durationS(text: string): number | undefined {
  const [, hours = 0, minutes = 0, seconds] = DURATION.exec(text) ?? [];
  return seconds === undefined
    ? undefined
    : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(",", "."));
}

/** The date's midnight with the day before the month, and with the month before the day. NaN where it cannot be. */
function midnightsOf(date: string): number[] {
  const [a, b, c] = date.match(/\d+/g)?.map(Number) ?? [];
  const named = MONTHS.findIndex((month) => date.toLowerCase().includes(month)) + 1;
  if (named > 0) return Array(2).fill(a > 31 ? midnightS(a, named, b) : midnightS(b, named, a));
  return a > 31 ? Array(2).fill(midnightS(a, b, c)) : [midnightS(c, b, a), midnightS(c, a, b)];
}

function midnightS(year: number, month: number, day: number): number {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? Date.UTC(year, month - 1, day) / 1000 : Number.NaN;
}
