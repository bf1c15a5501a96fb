import { BufferTarget, StreamTarget, type StreamTargetChunk, type Target } from "mediabunny";
import { download } from "#ui/files/download.ts";

declare global {
  interface Window {
    showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
  }
  interface FileSystemFileHandle {
    remove?(): Promise<void>;
  }
}

/** Where a video is written. The file appears only when it is committed. */
interface Destination {
  name: string;
  target: Target;
  keep(): Promise<void>;
  discard(): Promise<void>;
}

/** A file that the user picks, where the browser allows it; otherwise memory. Undefined if the user declines. */
export async function chooseDestination(name: string, type: string): Promise<Destination | undefined> {
  if (!window.showSaveFilePicker) return inMemory(name, type);
  try {
    return await onDisk(await window.showSaveFilePicker({ suggestedName: name }));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    // The user gesture has expired, or a policy forbids the picker.
    if (error instanceof DOMException && error.name === "SecurityError") return inMemory(name, type);
    throw error;
  }
}

async function onDisk(handle: FileSystemFileHandle): Promise<Destination> {
  const file = await handle.createWritable();
  // The muxer closes its stream even when cancelled, and closing the file's stream would commit half a video.
  const writes = new WritableStream<StreamTargetChunk>({ write: (chunk) => file.write(chunk) });
  return {
    name: handle.name,
    target: new StreamTarget(writes, { chunked: true }),
    keep: () => file.close(),
    async discard() {
      await file.abort();
      if ((await handle.getFile()).size === 0) await handle.remove?.();
    },
  };
}

function inMemory(name: string, type: string): Destination {
  const target = new BufferTarget();
  return {
    name,
    target,
    keep: async () => download(new Blob(target.buffer ? [target.buffer] : [], { type }), name),
    discard: async () => {},
  };
}
