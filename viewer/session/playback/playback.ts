import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Override, showTimeAt, type TransportChange, type TransportEvent } from "#client/index.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import type { Access, Need } from "../access/access.ts";
import type { AircraftGuard } from "../access/aircraft-guard.ts";
import type { Layout } from "../layout/layout.ts";
import { WORKSPACES } from "../layout/workspaces.ts";
import type { Link } from "../link/link.ts";

/** A transport whose time runs reports once a second. After this long without a report, its time is no longer extrapolated. */
const OVERDUE_MS = 3000;

/** Sends transport commands, and estimates the playhead between reports. */
export class Playback {
  /** Why the last command failed. */
  readonly error = signal<unknown>();
  /** The permission that the last command lacked, and so was not sent. */
  readonly unmetNeed = signal<Need | undefined>();
  /** Why the playhead is frozen, if it is. */
  readonly outage: ReadonlySignal<"offline" | "sequencer" | undefined>;
  /** Where the user has put the playhead, until the transport reports that it is there. */
  readonly wantedS = signal<number | undefined>();
  readonly #link: Link;
  readonly #guard: AircraftGuard;
  readonly #access: Access;
  readonly #layout: Layout;
  #droppedAtMs = Infinity;
  #isSeeking = false;

  constructor(link: Link, guard: AircraftGuard, access: Access, layout: Layout) {
    this.#layout = layout;
    this.#access = access;
    this.#link = link;
    this.#guard = guard;
    this.outage = computed(() => {
      if (!link.connected.value) return "offline";
      return this.#isSequencerDown() || this.#isOverdue() ? "sequencer" : undefined;
    });
    link.stage.on("connection", (isOpen) => {
      if (!isOpen) this.#droppedAtMs = Math.min(this.#droppedAtMs, link.stage.now());
    });
    link.stage.on("transport", () => {
      this.#droppedAtMs = Infinity;
      if (!this.#isSeeking) this.wantedS.value = undefined;
    });
  }

  /** Now, or at a moment on the gateway's clock. */
  timeS(atMs = this.#link.stage.now()): number {
    const transport = this.#link.transport.peek();
    if (!transport) return 0;
    const knownUntilMs = Math.min(atMs, this.#droppedAtMs, transport.atMs + OVERDUE_MS);
    return this.wantedS.peek() ?? showTimeAt(transport, knownUntilMs);
  }

  /** Until the start by the followed clock, or by the fleet's own. Unset unless it is known to be counting down. */
  countdownS(clock: "followed" | "fleet" = "followed"): number | undefined {
    const transport = this.#link.transport.peek();
    if (!transport || this.outage.peek()) return undefined;
    const reportedS = clock === "fleet" ? -(transport.fleetStart?.clockS ?? 0) : (transport.countdownS ?? 0);
    const sinceS = Math.max(0, this.#link.stage.now() - transport.atMs) / 1000;
    return reportedS > 0 ? Math.max(0, reportedS - sinceS) : undefined;
  }

  toggle(): void {
    const { stage, transport } = this.#link;
    const isPlaying = transport.peek()?.state === "playing";
    void this.run((override) => (isPlaying ? stage.pause(override) : stage.play(override)));
  }

  stop(): void {
    void this.run(() => this.#link.stage.stop());
  }

  step(frames: number): void {
    void this.run((override) => this.#link.stage.step(frames, { ...override, pastEnd: this.#mayPassEnd() }));
  }

  change(change: TransportChange): Promise<boolean> {
    return this.run(() => this.#link.stage.patchTransport(change));
  }

  /** One request at a time; of the times wanted meanwhile, only the last is sent. */
  seek(timeS: number): void {
    const transport = this.#link.transport.peek();
    if (!transport?.showId || !this.permits("patchTransport")) return;
    const latestS = this.#mayPassEnd() && transport.state !== "playing" ? SHOW_LIMITS.durationS : transport.durationS;
    this.wantedS.value = Math.min(Math.max(timeS, 0), latestS);
    if (!this.#isSeeking) void this.#sendSeeks();
  }

  /** Resolves to whether it was done. A failure goes to `error`. */
  async run(command: (override: Override) => Promise<unknown>, need: Need = "play"): Promise<boolean> {
    if (!this.permits(need)) return false;
    this.error.value = undefined;
    try {
      return await this.#guard.attempt(command);
    } catch (error) {
      this.error.value = error;
      return false;
    }
  }

  /** Keys and drags cannot be disabled as buttons are, so this sets `unmetNeed` to show why nothing happens. */
  permits(need: Need): boolean {
    const isBarred = !!this.#access.whyNot(need);
    this.unmetNeed.value = isBarred ? need : undefined;
    return !isBarred;
  }

  async #sendSeeks(): Promise<void> {
    this.#isSeeking = true;
    let sentS: number | undefined;
    let before: TransportEvent | undefined;
    let isDone = true;
    while (isDone && sentS !== this.wantedS.peek()) {
      const timeS = this.timeS();
      sentS = timeS;
      before = this.#link.transport.peek();
      isDone = await this.run((override) => this.#link.stage.seek(timeS, { ...override, pastEnd: this.#mayPassEnd() }));
    }
    this.#isSeeking = false;
    // The response can arrive before the stream's report, and the playhead must not jump back in between.
    const reported = this.#link.transport.peek();
    if (!isDone || reported !== before || reported?.timeS === sentS) this.wantedS.value = undefined;
  }

  /** Where keys are edited, so that one can be added after the last. */
  #mayPassEnd(): boolean {
    const hasEditor = WORKSPACES[this.#layout.workspace.peek()].timeline === "editor";
    return hasEditor && this.#link.loadedShow.peek()?.kind === "curves";
  }

  #isSequencerDown(): boolean {
    const down = this.#link.status.value?.problems.find(({ code }) => code === "serviceDown");
    return /sequencer|NATS/.test(down?.params.services ?? "");
  }

  #isOverdue(): boolean {
    const transport = this.#link.transport.value;
    if (!transport) return false;
    const { state, countdownS, fleetStart } = transport;
    if (state !== "playing" && (countdownS ?? fleetStart?.clockS ?? null) === null) return false;
    void this.#link.tick.value;
    return this.#link.stage.now() - transport.atMs > OVERDUE_MS;
  }
}
