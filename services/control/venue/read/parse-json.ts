import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { hasRoomToParse } from "#runtime/threads/memory-limit.ts";

/** glTF and 3D Tiles are UTF-8 by their specifications. Throws a 413 where parsing would pass the thread's memory limit. */
export function parseJson(bytes: Uint8Array): unknown {
  // Some writers pad a .glb's JSON with zeros.
  const text = new TextDecoder().decode(bytes).replace(/\0{1,3}$/, "");
  if (!hasRoomToParse(text)) throw new RequestFailure(413, runtimeMessages.outOfMemory());
  return JSON.parse(text);
}
