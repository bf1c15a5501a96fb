import { signal } from "@preact/signals";
import type { CheckResult, PositionCm, ShowSummary } from "../../../client/index.ts";
import { download } from "../../capture/download.ts";
import { fileNameFor } from "../../capture/file-name.ts";
import { language } from "../../language/strings.ts";
import { newestFirst } from "../../library/newest-first.ts";
import { perStation } from "../../shell/per-station.ts";
import type { Station } from "../../station.ts";
import { isSame } from "../is-same.ts";
import { limitBookOf } from "../limits/limit-book.ts";
import { openSafety } from "../place.ts";
import { strings } from "./strings.ts";

/** Something in a result that can be gone to. */
export interface Moment {
  timeS: number;
  droneIds: number[];
  positionCm?: PositionCm;
}

interface Work {
  kind: "check" | "report";
  show: ShowSummary;
  cancel: AbortController;
}

/** This station's checks. It runs one at a time, and keeps each show's last result. */
class Checker {
  /** Undefined follows the loaded show. */
  readonly chosenId = signal<string | undefined>();
  readonly work = signal<Work | undefined>();
  readonly failure = signal<{ showId: string; error: unknown } | undefined>();
  /** The moment last gone to, whose drones are marked on stage. */
  readonly visited = signal<{ showId: string; moment: Moment } | undefined>();
  readonly areChartsOpen = signal(true);
  readonly #results = signal<ReadonlyMap<string, CheckResult>>(new Map());
  readonly #replanned = signal<readonly CheckResult[]>([]);
  readonly #station: Station;

  constructor(station: Station) {
    this.#station = station;
  }

  /** The chosen show, or else the loaded one, or else the newest. */
  show(): ShowSummary | undefined {
    const { shows, loadedShow } = this.#station.link;
    const all = shows.value?.shows.toSorted(newestFirst);
    const id = this.work.value?.show.id ?? this.chosenId.value;
    return all?.find((show) => show.id === id) ?? loadedShow.value ?? all?.[0];
  }

  resultOf(showId: string): CheckResult | undefined {
    return this.#results.value.get(showId);
  }

  /** What has changed since the result, if anything has. */
  outdatedBy(show: ShowSummary, result: CheckResult): "limits" | "plan" | "show" | undefined {
    const limits = limitBookOf(this.#station).of(show.id);
    if (limits && !isSame(limits, result.limits)) return "limits";
    const maxDeviationM = this.#station.link.comparison.value?.maxDeviationM;
    const isThresholdNew = result.comparison && maxDeviationM && maxDeviationM !== result.comparison.maxDeviationM;
    if (isThresholdNew || this.#replanned.value.includes(result)) return "plan";
    return show.revision > (result.show.revision ?? Infinity) ? "show" : undefined;
  }

  /** A recording's revision does not count changes to its plan. */
  notePlanChange(recordingId: string): void {
    const result = this.resultOf(recordingId);
    const current = [...this.#results.value.values()];
    this.#replanned.value = current.filter((other) => other === result || this.#replanned.value.includes(other));
  }

  check(show: ShowSummary): Promise<void> {
    return this.#run("check", show, async (signal) => {
      const result = await this.#station.link.stage.checkShow(show.id, {}, { signal });
      // Limits read before the check would make a fresh result look outdated.
      await limitBookOf(this.#station).read(show.id);
      this.#results.value = new Map(this.#results.value).set(show.id, result);
      this.visited.value = undefined;
    });
  }

  downloadReport(show: ShowSummary): Promise<void> {
    return this.#run("report", show, async (signal) => {
      const page = await this.#station.link.stage.getReport(show.id, { signal, language: language.value });
      download(new Blob([page], { type: "text/html" }), fileNameFor(strings().reportName(show.name), "html"));
    });
  }

  /** Cancelling drops the request, which ends the job. */
  async #run(kind: Work["kind"], show: ShowSummary, request: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.work.value) return;
    const cancel = new AbortController();
    this.work.value = { kind, show, cancel };
    this.failure.value = undefined;
    try {
      await request(cancel.signal);
    } catch (error) {
      if (!cancel.signal.aborted) this.failure.value = { showId: show.id, error };
    }
    this.work.value = undefined;
  }
}

export const checkerOf = perStation((station) => new Checker(station));

/** Opens the tab on a show, and checks it. */
export function openCheck(station: Station, show: ShowSummary): void {
  const checker = checkerOf(station);
  checker.chosenId.value = show.id;
  openSafety(station, "check");
  void checker.check(show);
}
