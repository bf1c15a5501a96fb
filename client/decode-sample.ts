import { fromBinary } from "@bufbuild/protobuf";
import { type ShowSample, ShowSampleSchema } from "#proto";

export function decodeSample(bytes: Uint8Array): ShowSample {
  return fromBinary(ShowSampleSchema, bytes);
}
