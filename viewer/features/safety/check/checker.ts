import { computed, type Signal, signal } from "@preact/signals";
import type { CheckResult, PositionCm, ShowSummary } from "#client/index.ts";
import type { WorkspaceId } from "#session/layout/workspaces.ts";
import { perSession, type Session } from "#session/session.ts";
import { chosenShowId } from "#session/shows/chosen-show.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { language } from "#ui/language/strings.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { isSame } from "../is-same.ts";
import { limitsStoreOf, ownerChoicesOf } from "../limits/limits-store.ts";
import { strings } from "./strings.ts";

/** A time, drones and position in a result, which the user can jump to. */
export interface Moment {
  timeS: number;
  droneIds: number[];
  positionCm?: PositionCm;
}

type Change = "plan" | "site";

interface Checked {
  result: CheckResult;
  /** As it was when the check began. */
  site: object | undefined;
  change?: Change;
}

/** This station's checks. It runs one at a time, and keeps each show's last result. */
class Checker {
  readonly task = new CancellableTask<{ kind: "check" | "report"; show: ShowSummary }>();
  /** The moment last jumped to, whose drones are marked in the scene. */
  readonly visited = signal<{ showId: string; moment: Moment } | undefined>();
  /** Each workspace has its own answer, since the charts take room from its stage. */
  readonly #hasCharts = signal<Partial<Record<WorkspaceId, boolean>>>({ design: true, review: true });
  readonly #checked = signal<ReadonlyMap<string, Checked>>(new Map());
  readonly #session: Session;
  /** Review is about recordings, so it has a choice of its own. */
  readonly #chosenIds: Record<"review" | "elsewhere", Signal<string | undefined>>;

  constructor(session: Session) {
    this.#session = session;
    this.#chosenIds = { review: chosenShowId(session.link), elsewhere: chosenShowId(session.link) };
    // A finding's marks go with its show.
    computed(() => session.link.loadedShow.value?.id).subscribe((loadedId) => {
      if (this.visited.peek()?.showId !== loadedId) this.visited.value = undefined;
    });
  }

  get #chosenId(): Signal<string | undefined> {
    return this.#chosenIds[this.#session.layout.workspace.value === "review" ? "review" : "elsewhere"];
  }

  get areChartsOpen(): boolean {
    return !!this.#hasCharts.value[this.#session.layout.workspace.value];
  }

  set areChartsOpen(areOpen: boolean) {
    this.#hasCharts.value = { ...this.#hasCharts.peek(), [this.#session.layout.workspace.peek()]: areOpen };
  }

  /** The chosen show, or else the loaded one, or else the newest. In Review, recordings come before other shows. */
  show(): ShowSummary | undefined {
    const { link, layout } = this.#session;
    const all = link.shows.value?.shows.toSorted(newestFirst) ?? [];
    const id = this.task.running.value?.show.id ?? this.#chosenId.value;
    const wantsRecording = layout.workspace.value === "review";
    const loaded = link.loadedShow.value;
    const suits = ({ kind, isRecording }: ShowSummary): boolean =>
      (kind === "recording") === wantsRecording && !isRecording;
    const present = loaded && (suits(loaded) || !wantsRecording) ? loaded : undefined;
    return all.find((show) => show.id === id) ?? present ?? all.find(suits) ?? loaded ?? all.at(0);
  }

  /** Turns the Check panel to a show, and Limits with it. */
  choose(showId: string): void {
    this.#chosenId.value = ownerChoicesOf(this.#session).limits.value = showId;
  }

  open(show: ShowSummary): void {
    this.choose(show.id);
    this.#session.layout.show("check");
  }

  resultOf(showId: string): CheckResult | undefined {
    return this.#checked.value.get(showId)?.result;
  }

  /** What has changed since the result, if anything has. */
  outdatedBy(show: ShowSummary, result: CheckResult): "limits" | Change | "show" | undefined {
    const limits = limitsStoreOf(this.#session).of(show.id);
    if (limits && !isSame(limits, result.limits)) return "limits";
    if (show.revision > (result.show.revision ?? Infinity)) return "show";
    const { site, change } = this.#checked.value.get(show.id) ?? {};
    const now = this.#siteOf(show);
    return site && now && !isSame(site, now) ? "site" : change;
  }

  /**
   * Marks a result as outdated by something that the show's revision does not cover: a recording's plan, or the drop
   * zone.
   */
  noteChange(showId: string, change: Change): void {
    const checked = this.#checked.value.get(showId);
    if (checked) this.#checked.value = new Map(this.#checked.value).set(showId, { ...checked, change });
  }

  check(show: ShowSummary): Promise<void> {
    return this.task.run({ kind: "check", show }, async (signal) => {
      this.choose(show.id);
      const site = this.#siteOf(show);
      const result = await this.#session.link.stage.checkShow(show.id, {}, { signal });
      // Limits read before the check would make a fresh result look outdated.
      await limitsStoreOf(this.#session).read(show.id);
      this.#checked.value = new Map(this.#checked.value).set(show.id, { result, site });
      this.visited.value = undefined;
    });
  }

  downloadReport(show: ShowSummary): Promise<void> {
    return this.task.run({ kind: "report", show }, async (signal) => {
      const page = await this.#session.link.stage.getReport(show.id, { signal, language: language.value });
      download(new Blob([page], { type: "text/html" }), fileNameFor(strings().reportName(show.name), "html"));
    });
  }

  /** The site data that a check depends on. A recording holds its own copy. */
  #siteOf({ kind, placement }: ShowSummary): object | undefined {
    const { status, venue } = this.#session.link;
    if (kind === "recording" || !status.value || !venue.value) return undefined;
    return { anchor: placement.origin && status.value.anchor, terrain: venue.value.terrain };
  }
}

export const checkerOf = perSession((session) => new Checker(session));
