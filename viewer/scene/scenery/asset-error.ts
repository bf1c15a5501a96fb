import { computed, signal } from "@preact/signals";
import { ApiError } from "#client/index.ts";
import { errorText } from "#ui/language/messages.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  {
    missing: "Its file, or one that it names, is missing. Upload it again under Scenery.",
    empty: "It holds nothing to draw. Export it again with its meshes.",
    basisTextures: "Its textures are KTX2, which is not read. Export it with PNG, JPEG or WebP textures.",
    lostTextures: "It is shown without some textures, which are missing or damaged. Upload it again with them.",
    unreadable: "It cannot be shown. Export it anew, and upload it under Scenery.",
  },
  {
    missing: "它的文件或它引用的文件已丢失。请在“场景”中重新上传。",
    empty: "其中没有可绘制的内容。请连同网格重新导出。",
    basisTextures: "它的纹理是 KTX2 格式，无法读取。请改用 PNG、JPEG 或 WebP 纹理导出。",
    lostTextures: "部分纹理丢失或损坏，未能显示。请连同纹理重新上传。",
    unreadable: "无法显示。请重新导出，并在“场景”中上传。",
  },
);

/** An asset error with a translated message. */
export class AssetError extends Error {
  override readonly name = "AssetError";
  readonly reason: "missing" | "empty" | "basisTextures" | "lostTextures";

  constructor(reason: AssetError["reason"]) {
    super(strings()[reason]);
    this.reason = reason;
  }
}

/** The cause and the remedy, in the present language. */
export function explain(error: unknown): string {
  const faults = strings();
  if (error instanceof AssetError) return faults[error.reason];
  if (error instanceof ApiError) return error.status === 404 ? faults.missing : errorText(error);
  return faults.unreadable;
}

/** Why some or all of an asset is not drawn. */
export interface AssetMessage {
  /** The name that the user knows it by. */
  name: string;
  /** The cause and the remedy, in the present language. */
  text(): string;
}

export class AssetMessages {
  readonly #byKey = signal<ReadonlyMap<string, AssetMessage>>(new Map());
  readonly all = computed(() => [...this.#byKey.value.values()]);

  get(key: string): AssetMessage | undefined {
    return this.#byKey.value.get(key);
  }

  /** Replaces the message under this key. With no message, removes it. */
  set(key: string, message: AssetMessage | undefined): void {
    const byKey = new Map(this.#byKey.peek());
    if (message) byKey.set(key, message);
    else if (!byKey.delete(key)) return;
    this.#byKey.value = byKey;
  }
}
