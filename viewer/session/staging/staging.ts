import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Api, ShowSummary } from "#client/index.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { DemoStaging } from "#engines/demo/staging/demo-staging.ts";
import { type ClockMark, planTimeAt } from "#model/shows/clock-marks.ts";
import { type Motion, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import type { PathRequest } from "#model/shows/sample-paths.ts";
import { lazyState } from "#ui/state/lazy-state.ts";
import { perSession, type Session } from "../session.ts";
import { stagedShowOf } from "./staged-show.ts";

const RETRY_AFTER_MS = 3000;

/** Something that a show brings besides its drones, such as its pyro. A video calls `ofShow` itself. */
export interface StagingPart<Data> {
  /** Undefined, and no request, if the show has none. */
  ofShow(api: Api, show: ShowSummary, signal: AbortSignal): Promise<Data | undefined>;
  ofDemo?(demo: StagedDemo): Data;
}

export interface StagedDemo extends DemoStaging {
  timeS(): number | undefined;
  /** As `samplePaths` gives them. */
  pathsOf(request: PathRequest): Promise<Float32Array>;
}

/** The 512 levels of each universe that is known, by its number. */
export type UniverseLevels = ReadonlyMap<number, Uint8Array>;

/** The one source of what is drawn beside the drones: whose it is, where it lies, and what time it is there. */
export class Staging {
  readonly show: ReadonlySignal<ShowSummary | "demo" | undefined>;
  /** From the show's frame to the stage's. Undefined without a show, or while its place is not known. */
  readonly motion: ReadonlySignal<Motion | undefined>;
  /** Set while the demo flies, once this station has worked it out. */
  readonly demo = signal<StagedDemo | undefined>();
  /** Each gives undefined while it has no levels. */
  readonly levelSources: Partial<Record<"desk" | "recording" | "take" | "demo", () => UniverseLevels | undefined>> = {};
  readonly #session: Session;
  readonly #marks: ReadonlySignal<readonly ClockMark[] | undefined>;
  readonly #parts = lazyState((part: StagingPart<unknown>) => {
    const stored = computed(() => (this.show.value === "demo" ? undefined : this.show.value));
    const fetched = this.#fetched(stored, (show, signal) => part.ofShow(this.#session.link.stage, show, signal));
    return computed(() =>
      this.show.value === "demo" ? this.demo.value && part.ofDemo?.(this.demo.value) : fetched.value,
    );
  });

  constructor(session: Session) {
    const { link, picture, review } = session;
    this.#session = session;
    this.show = stagedShowOf(session);
    const motionJson = computed(() => {
      const [show, flight] = [this.show.value, review.flight.value];
      // The show may have been moved since it was flown.
      if (show && flight) return JSON.stringify(flight.planMotion.value);
      return show && JSON.stringify(motionOf(show === "demo" ? { placement: UNPLACED } : show, picture.anchor.value));
    });
    this.motion = computed(() => (motionJson.value ? JSON.parse(motionJson.value) : undefined));
    const replayed = computed(() => (link.transport.value?.planShowId ? link.loadedShow.value : undefined));
    this.#marks = this.#fetched(
      replayed,
      async ({ id }) => (await link.stage.getOutline({ params: { id }, query: {} })).plan?.marks,
    );
  }

  /** The show's time in the picture. Undefined while its clock is stopped. Call it at every frame. */
  timeS(): number | undefined {
    const { link, review, playback } = this.#session;
    const [show, flight, transport] = [this.show.peek(), review.flight.peek(), link.transport.peek()];
    if (!show) return undefined;
    if (show === "demo") return this.demo.peek()?.timeS();
    if (flight) return flight.showSAt(flight.source.timeMs() / 1000);
    if (!transport || transport.state === "stopped") return undefined;
    const timeS = playback.timeS(link.stoppedAtMs.peek());
    return show.id === transport.showId ? timeS : planTimeAt(this.#marks.peek() ?? [], timeS);
  }

  /** A part of the staged show, which follows its edits. Give the same `part` each time, and get the same signal. */
  part<Data>(part: StagingPart<Data>): ReadonlySignal<Data | undefined> {
    return this.#parts(part) as ReadonlySignal<Data | undefined>;
  }

  /** The DMX levels in the picture. A recording never shows tonight's desk, and a desk wins over a take. */
  levels(): UniverseLevels | undefined {
    const { desk, recording, take, demo } = this.levelSources;
    if (this.#session.picture.isPast.peek()) return recording?.();
    return recording?.() ?? desk?.() ?? take?.() ?? demo?.();
  }

  /** Reads again when the show changes, and until that succeeds. One show's data is never kept for another. */
  #fetched<Show extends ShowSummary | "demo", Data>(
    source: ReadonlySignal<Show | undefined>,
    read: (show: Show, signal: AbortSignal) => Promise<Data | undefined> | undefined,
  ): ReadonlySignal<Data | undefined> {
    const answer = signal<{ id: string | undefined; data: Data | undefined }>();
    const id = computed(() => idOf(source.value));
    const edition = computed(() => JSON.stringify(source.value));
    const failures = signal(0);
    effect(() => {
      void [edition.value, failures.value];
      const [show, cancel] = [source.peek(), new AbortController()];
      const fetch = async (wanted: Show): Promise<void> => {
        const data = await read(wanted, cancel.signal);
        if (!cancel.signal.aborted) answer.value = { id: idOf(wanted), data };
      };
      const retry = () => setTimeout(() => cancel.signal.aborted || failures.value++, RETRY_AFTER_MS);
      if (show && this.#session.link.connected.value) fetch(show).catch(retry);
      return () => cancel.abort();
    });
    return computed(() => (answer.value?.id === id.value ? answer.value?.data : undefined));
  }
}

export const stagingOf = perSession((session) => new Staging(session));

/** Where any show lies on stage. Undefined for one that is placed by GPS while there is no anchor. */
export function motionOf({ placement }: Pick<ShowSummary, "placement">, anchor?: GeoPoint | null): Motion | undefined {
  return placement.origin && !anchor ? undefined : stageFromShow(placement, anchor ?? undefined);
}

function idOf(show: ShowSummary | "demo" | undefined): string | undefined {
  return typeof show === "object" ? show.id : show;
}
