import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { StreamMessageSchema } from "#proto";

export type Body = NonNullable<MessageInitShape<typeof StreamMessageSchema>["body"]>;

export interface Totals {
  frames: number;
  keyframes: number;
  skipped: number;
  bytes: number;
}

export function encodeMessage(message: MessageInitShape<typeof StreamMessageSchema>): Uint8Array {
  return toBinary(StreamMessageSchema, create(StreamMessageSchema, message));
}

/** One pass over the stations. It adds its timestamp to messages that were encoded without one, once each. */
export class SendPass {
  readonly timeMs: number;
  /** A message with only the timestamp. */
  readonly time: Uint8Array;
  readonly #totals: Totals;
  readonly #stamped = new Map<Uint8Array, Uint8Array>();

  constructor(timeMs: number, totals: Totals) {
    this.timeMs = timeMs;
    this.time = encodeMessage({ timeMs });
    this.#totals = totals;
  }

  withTime(body: Uint8Array): Uint8Array {
    // Two protobuf messages end to end read as one with the fields of both.
    const message = this.#stamped.get(body) ?? Buffer.concat([this.time, body]);
    this.#stamped.set(body, message);
    this.#totals.bytes += message.length;
    return message;
  }
}
