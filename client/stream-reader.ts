import type { Frame } from "#contract/stream/frame.ts";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { withProgress } from "#contract/stream/library-progress.ts";
import { commandFromWire } from "#contract/wire/access-from-wire.ts";
import { limitsCodec, venueCodec } from "#contract/wire/codecs.ts";
import { transportFromWire } from "#contract/wire/shows-from-wire.ts";
import type { ShowList, StreamMessage } from "#proto";
import {
  attitudesFromWire,
  deviationsFromWire,
  libraryFromWire,
  ownershipFromWire,
  rosterFromWire,
  type StageEvents,
  safetyFromWire,
  statusFromWire,
} from "./events.ts";
import { cameraFromWire, pushFromWire } from "./station-events.ts";

export type StreamEvent = { [Name in keyof StageEvents]: [Name, StageEvents[Name]] }[keyof StageEvents];

/** Decodes the stream's messages into events. It keeps what later messages build on. */
export class StreamReader {
  /** The latest frame, if there has been one. */
  frame: Frame | undefined;
  readonly #decoder = new FrameDecoder();
  #planDecoder: FrameDecoder | undefined;
  #library: ShowList | undefined;

  /** Throws if the message is corrupt. */
  eventsOf({ timeMs, body }: StreamMessage): StreamEvent[] {
    switch (body.case) {
      case "frame": {
        const change = this.#decoder.decode(body.value, timeMs);
        if (!change) return [];
        this.frame = this.#decoder.frame;
        const events: StreamEvent[] = [];
        if (change.removed.length > 0) events.push(["droneRemoved", change.removed]);
        if (change.added.length > 0) events.push(["droneAdded", change.added]);
        return [...events, ["frame", this.frame]];
      }
      case "plan":
        this.#planDecoder ??= new FrameDecoder();
        return this.#planDecoder.decode(body.value, timeMs) ? [["plan", this.#planDecoder.frame]] : [];
      case "attitudes":
        return [["attitudes", attitudesFromWire(body.value, timeMs)]];
      case "status":
        return [["status", statusFromWire(body.value)]];
      case "roster":
        return [["roster", rosterFromWire(body.value)]];
      case "shows":
        this.#library = body.value;
        return [["shows", libraryFromWire(body.value)]];
      case "libraryProgress":
        if (!this.#library) return [];
        return [["shows", libraryFromWire(withProgress(this.#library, body.value))]];
      case "transport":
        return [["transport", { ...transportFromWire(body.value), atMs: body.value.sentAtMs }]];
      case "ownership":
        return [["ownership", ownershipFromWire(body.value)]];
      case "safety":
        return [["safety", safetyFromWire(body.value)]];
      case "limits":
        return [["limits", limitsCodec.fromWire(body.value.limits)]];
      case "command":
        return [["command", commandFromWire(body.value)]];
      case "venue":
        return [["venue", venueCodec.fromWire(body.value.venue)]];
      case "comparison":
        return [["comparison", deviationsFromWire(body.value)]];
      case "standing":
        return [["standing", { id: body.value.id, isFollowed: body.value.isFollowed }]];
      case "push":
        return [["push", pushFromWire(body.value)]];
      case "camera":
        return [["camera", cameraFromWire(body.value)]];
      default:
        return [];
    }
  }
}
