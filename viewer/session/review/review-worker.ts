// A review's thread. It is fetched only when a review opens, and ends with it.
import { crc32 } from "@foxglove/crc";
import { expose, transfer } from "comlink";
import { ZSTDDecoder } from "three/addons/libs/zstddec.module.js";
import { Api, ApiError } from "#client/index.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { UnreadableRecording } from "#formats/recording/format.ts";
import { type MomentRequest, ReviewDecoder } from "./review-decoder.ts";

/** An error loses its class between threads. `failure` is null if the gateway did not answer. */
export type Outcome<Value> = { value: Value } | { failure: CodedMessage | null };
export type ReviewCalls = typeof calls;

const zstd = new ZSTDDecoder();
const isZstdLoaded = zstd.init();
let decoder: ReviewDecoder;

const calls = {
  open(gatewayUrl: string, id: string): void {
    decoder = new ReviewDecoder(new Api(gatewayUrl), id, {
      crc32,
      decompress: (bytes, size) => isZstdLoaded.then(() => zstd.decode(bytes, size)),
    });
  },
  refresh: () => outcomeOf(decoder.refresh()),
  loadPlan: () => outcomeOf(decoder.loadPlan()),
  async show(request: MomentRequest) {
    const outcome = await outcomeOf(decoder.show(request));
    const transfers = "value" in outcome ? Object.values(outcome.value?.transfers ?? {}) : [];
    const buffers = transfers.map(({ buffer }) => buffer);
    return transfer(outcome, buffers);
  },
  drone: (id: number) => outcomeOf(decoder.drone(id)),
  names: () => outcomeOf(decoder.names()),
  frameBeside: (timeS: number, direction: 1 | -1) => outcomeOf(decoder.frameBeside(timeS, direction)),
};
expose(calls);

async function outcomeOf<Value>(work: Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof ApiError) return { failure: error.details };
    if (error instanceof UnreadableRecording) return { failure: error.reason };
    console.warn("The recording could not be read.", error);
    return { failure: null };
  }
}
