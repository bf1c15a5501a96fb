import type { Source } from "#proto";

const WINDOW_MS = 10_000;

interface Totals {
  atMs: number;
  packets: number;
  lost: number;
}

/** Packet loss over the last ten seconds. An average since the start would hide an outage behind a clean hour. */
export class RecentLoss {
  /** Unset while no active sender's counter can reveal loss. */
  percent: number | undefined;
  readonly #history: Totals[] = [];

  sample(totals: Totals, sources: Source[]): void {
    const history = this.#history;
    history.push(totals);
    while (totals.atMs - history[0].atMs > WINDOW_MS) history.shift();
    const canTell = sources.some(({ ageMs, traffic }) => ageMs < WINDOW_MS && traffic?.lostPackets !== undefined);
    const lost = Math.max(0, totals.lost - history[0].lost);
    this.percent = canTell ? (100 * lost) / Math.max(1, totals.packets - history[0].packets + lost) : undefined;
  }
}
