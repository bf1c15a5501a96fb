// Parses an edit or a show document, on the main thread or in a worker. Results are plain, transferable data.

import { text } from "node:stream/consumers";
import { z } from "zod";
import { newTrack, sectionChange, trackChange } from "#contract/api/editing-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { readSection } from "#formats/show-document/section-document.ts";
import { readShowDocument } from "#formats/show-document/show-document.ts";
import { blocksOf } from "#model/curves/pack-block.ts";
import { hasRoomToParse } from "#runtime/threads/memory-limit.ts";
import { type WrittenShow, writeShow } from "../curve-store/show-folder.ts";

export type EditBodyKind =
  | { kind: "newTrack" | "trackChange" | "newSection"; trackLabel: CodedMessage }
  | { kind: "sectionChange"; trackLabel: CodedMessage; droneId: number };
export type BodyKind = EditBodyKind | { kind: "show"; logPath: string };

/** What an edit's body gave. */
export interface EditBody {
  name?: string | undefined;
  index?: number | undefined;
  isRecording?: boolean | undefined;
  /** The names of the curves that it gave, empty ones included. */
  curves?: string[];
  /** Its sections. */
  blocks: ArrayBuffer[];
}

export type Result<R extends BodyKind> = R extends EditBodyKind ? EditBody : WrittenShow;

// Sections are left to `readSection`, whose messages are more precise than the schema's.
const trackOutline = newTrack.extend({ sections: z.array(z.unknown(), { error: "Give a list" }).default([]) });
const changeOutline = sectionChange.extend({ isRecording: z.unknown().optional(), curves: z.unknown().optional() });

export async function parseBody(
  expected: BodyKind,
  chunks: AsyncIterable<Uint8Array>,
): Promise<EditBody | WrittenShow> {
  if (expected.kind === "show") return writeShow(expected.logPath, await readShowDocument(chunks));
  return editBodyOf(expected, parseJson(await text(chunks)));
}

function editBodyOf(expected: EditBodyKind, json: unknown): EditBody {
  const blocksFor = (sections: unknown[]): ArrayBuffer[] => [
    ...blocksOf(sections.map((section) => readSection(section, expected.trackLabel))),
  ];
  switch (expected.kind) {
    case "newTrack": {
      const { name, index, sections } = parseRequest(trackOutline, json);
      return { name, index, blocks: blocksFor(sections) };
    }
    case "trackChange":
      return { ...parseRequest(trackChange, json), blocks: [] };
    case "newSection":
      return { blocks: blocksFor([json]) };
    case "sectionChange": {
      const { isRecording, curves } = parseRequest(changeOutline, json);
      const blocks = blocksFor([{ droneId: expected.droneId, isRecording, curves }]);
      const arming = typeof isRecording === "boolean" ? isRecording : undefined;
      return { isRecording: arming, curves: Object.keys(curves ?? {}), blocks };
    }
  }
}

function parseJson(body: string): unknown {
  if (body.trim() === "") throw new RequestFailure(400, libraryMessages.editBodyMissing());
  if (!hasRoomToParse(body)) throw new RequestFailure(413, runtimeMessages.outOfMemory());
  try {
    return JSON.parse(body);
  } catch (error) {
    throw new RequestFailure(400, libraryMessages.editBodyNotJson({ reason: messageOf(error) }));
  }
}
