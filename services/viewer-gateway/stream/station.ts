import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { PlanLayerName } from "#contract/stream/frame.ts";
import type { StationMessage } from "#proto";
import { type AttitudeColumns, AttitudeWatch } from "./attitude-watch.ts";

/** A station that has not acknowledged a frame this old is skipped until it catches up. */
const MAX_LAG_MS = 500;
/** What may wait in a station's socket: a keyframe of the largest swarm, and the frames that follow while it travels. */
const MAX_BUFFERED_BYTES = 2 * 1024 * 1024;
/** Well before that, DMX gives way to the swarm: it then goes only now and then, so that its levels do not freeze. */
const DMX_ROOM = { lagMs: 200, bufferedBytes: 256 * 1024, otherwiseEveryMs: 1000 };

/** The sequences of frames on the stream, by their field in `StreamMessage`. */
export type SequenceName = "frame" | "plan";

export interface StationSocket {
  readonly bufferedAmount: number;
  send(message: Uint8Array): void;
}

/** One station's flow control: whether it keeps up, and what it has missed. It never queues frames. */
export class Station {
  /** When it wants the plan. */
  readonly layer: PlanLayerName | undefined;
  wantsDmx = false;
  /** The levels that it has. */
  dmxSent: DmxLevels | undefined;
  /** It lacks a frame of that sequence, so the next that it can use is a keyframe. */
  readonly needsKeyframe: Record<SequenceName, boolean> = { frame: true, plan: true };
  /** The slow-changing messages that it has not been sent since they last changed. */
  readonly pendingNotices = new Set<string>();
  /** How many frames of the swarm it has been sent, keyframes apart. */
  swarmFrames = 0;
  readonly #socket: StationSocket;
  /** When each frame that it has not acknowledged was sent. Unset until it first acknowledges anything. */
  #unacknowledgedMs: number[] | undefined;
  #attitudes: AttitudeWatch | undefined;
  #dmxSentAtMs = Number.NEGATIVE_INFINITY;
  #isPaused = false;
  #isBehind = false;

  constructor(socket: StationSocket, layer?: PlanLayerName) {
    this.layer = layer;
    this.#socket = socket;
  }

  receive({ acknowledgedMs, paused, wantsKeyframe, watchedAttitudes: watched, wantsDmx }: StationMessage): void {
    this.wantsDmx = wantsDmx ?? this.wantsDmx;
    if (wantsKeyframe || wantsDmx !== undefined) this.dmxSent = undefined;
    if (watched) this.#attitudes = watched.ids.length > 0 ? new AttitudeWatch(watched.ids) : undefined;
    if (acknowledgedMs > 0) this.#unacknowledgedMs = this.#unacknowledgedMs?.filter((ms) => ms > acknowledgedMs) ?? [];
    this.#isPaused = paused;
    if (wantsKeyframe || paused) this.needsKeyframe.frame = this.needsKeyframe.plan = true;
  }

  get isBehind(): boolean {
    return this.#isBehind;
  }

  /** With hysteresis: once behind, it must catch up completely, or its lag would stay at the limit. */
  canTakeFrame(nowMs: number): boolean {
    const oldestMs = this.#unacknowledgedMs?.[0];
    this.#isBehind = this.#isBehind
      ? oldestMs !== undefined || this.#socket.bufferedAmount > 0
      : nowMs - (oldestMs ?? nowMs) > MAX_LAG_MS || this.isCongested;
    return !this.#isBehind && !this.#isPaused;
  }

  canTakeDmx(nowMs: number): boolean {
    if (!this.wantsDmx || !this.canTakeFrame(nowMs)) return false;
    if (nowMs - this.#dmxSentAtMs >= DMX_ROOM.otherwiseEveryMs) return true;
    const lagMs = nowMs - (this.#unacknowledgedMs?.[0] ?? nowMs);
    return lagMs <= DMX_ROOM.lagMs && this.#socket.bufferedAmount <= DMX_ROOM.bufferedBytes;
  }

  get isCongested(): boolean {
    return this.#socket.bufferedAmount > (this.#isBehind ? 0 : MAX_BUFFERED_BYTES);
  }

  sendFrame(message: Uint8Array, timeMs: number): void {
    this.#unacknowledgedMs?.push(timeMs);
    this.#socket.send(message);
  }

  sendDmx(levels: DmxLevels, message: Uint8Array, timeMs: number): void {
    this.dmxSent = levels;
    this.#dmxSentAtMs = timeMs;
    this.sendFrame(message, timeMs);
  }

  /** Returns how many bytes that took: none unless it watches some that have changed, and can take a frame. */
  sendAttitudes(columns: AttitudeColumns, timeMs: number): number {
    const message =
      this.#attitudes && this.canTakeFrame(timeMs) ? this.#attitudes.messageIfChanged(columns, timeMs) : undefined;
    if (message) this.#socket.send(message);
    return message?.length ?? 0;
  }

  send(message: Uint8Array): void {
    this.#socket.send(message);
  }
}
