import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";

export interface StandbyReport {
  /** Services that have had a standby, and have none. */
  lost: string[];
  /** Services that have standbys, none of which is up to date. */
  behind: string[];
  /** How many are up to date, for each service that has had one. */
  ready: Record<string, number>;
}

/** Which services have had a standby, and how those are. It knows no bus and no clock. */
export class StandbyWatch {
  readonly #services = new Map<string, { heardAtMs: number; readyAtMs: number }>();

  constructor(remembered: string[], atMs: number) {
    for (const name of remembered) this.#services.set(name, { heardAtMs: atMs, readyAtMs: atMs });
  }

  get names(): string[] {
    return [...this.#services.keys()].sort();
  }

  /** A gap as short as a hand-over, or as copying one change, is not reported. */
  review(standbys: Array<{ name: string; isUpToDate: boolean }>, atMs: number): StandbyReport {
    const isOld = (thenMs: number): boolean => atMs - thenMs > TIMEOUTS_MS.serviceDown;
    for (const { name, isUpToDate } of standbys) {
      const readyAtMs = isUpToDate ? atMs : (this.#services.get(name)?.readyAtMs ?? atMs);
      this.#services.set(name, { heardAtMs: atMs, readyAtMs });
    }
    const report: StandbyReport = { lost: [], behind: [], ready: {} };
    for (const [name, { heardAtMs, readyAtMs }] of [...this.#services].sort(([a], [b]) => a.localeCompare(b))) {
      if (isOld(heardAtMs)) report.lost.push(name);
      else if (heardAtMs > readyAtMs && isOld(readyAtMs)) report.behind.push(name);
      report.ready[name] = standbys.filter((standby) => standby.name === name && standby.isUpToDate).length;
    }
    return report;
  }

  retire(name: string): void {
    this.#services.delete(name);
  }
}
