import { McapStreamReader } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { UnreadableRecording } from "../format.ts";
import { type PlanCopy, storedCopy } from "../setup/plan-copy.ts";
import type { FlightSource } from "./flight-source.ts";

/** Like `readPlanCopy`, from any source and without Node. */
export async function fetchPlanCopy(source: FlightSource, name: string): Promise<PlanCopy<ArrayBuffer>> {
  const copy = storedCopy.safeParse(JSON.parse(await (await attachmentOf(source, name)).text())).data;
  if (!copy) throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMalformed({ name }));
  const gunzipped = async (block: string): Promise<ArrayBuffer> => {
    const packed = await attachmentOf(source, block);
    return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
  return { ...copy, tracks: await Promise.all(copy.tracks.map((blocks) => Promise.all(blocks.map(gunzipped)))) };
}

async function attachmentOf(source: FlightSource, name: string): Promise<Blob> {
  const place = source.index.attachments.findLast((one) => one.name === name);
  if (!place) throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMissing({ name }));
  const reader = new McapStreamReader({ noMagicPrefix: true });
  reader.append(await source.read(Number(place.offset), Number(place.length)));
  const record = reader.nextRecord();
  if (record?.type === "Attachment" && record.name === name) return new Blob([record.data.slice()]);
  throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMisplaced({ name }));
}
