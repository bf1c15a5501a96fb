import { computed, effect, signal } from "@preact/signals";
import type { Link } from "#session/link/link.ts";
import { peaksOf } from "./peaks.ts";

/** The browser decodes the whole file at once, at some 20 MB a minute. Longer music plays without a waveform. */
export const LONGEST_WAVEFORM_S = 30 * 60;
const WAVEFORM_RATE_HZ = 8000;

/** Fetches the loaded show's music into an audio element, and computes its waveform. */
export class AudioFile {
  readonly player = new Audio();
  readonly peaks = signal<Float32Array | undefined>();
  readonly trouble = signal<"unfetched" | "undecodable" | "noWaveform" | undefined>();
  readonly isReady = signal(false);

  constructor(link: Link) {
    const showId = computed(() => link.loadedShow.value?.id);
    const checksum = computed(() => link.loadedShow.value?.audio?.checksum);
    const attempt = signal(0);
    link.stage.on("connection", (isOpen) => {
      if (isOpen && this.trouble.peek() === "unfetched") attempt.value++;
    });
    this.player.onerror = () => {
      this.isReady.value = false;
      this.trouble.value = "undecodable";
    };
    effect(() => {
      void attempt.value;
      if (showId.value === undefined || checksum.value === undefined) return undefined;
      const cancel = new AbortController();
      const { signal } = cancel;
      link.stage
        .getAudio(showId.value, { signal })
        .then((response) => response.blob())
        .then((file) => signal.aborted || this.#open(file, signal))
        .catch(() => {
          if (!signal.aborted) this.trouble.value = "unfetched";
        });
      return () => {
        cancel.abort();
        this.#close();
      };
    });
  }

  #open(file: Blob, signal: AbortSignal): void {
    this.player.src = URL.createObjectURL(file);
    this.player.onloadedmetadata = async () => {
      this.isReady.value = true;
      const peaks = this.player.duration > LONGEST_WAVEFORM_S ? undefined : await measure(file).catch(() => undefined);
      if (signal.aborted) return;
      this.peaks.value = peaks;
      if (!peaks) this.trouble.value ??= "noWaveform";
    };
  }

  #close(): void {
    URL.revokeObjectURL(this.player.src);
    this.player.removeAttribute("src");
    this.player.load();
    this.isReady.value = false;
    this.peaks.value = undefined;
    this.trouble.value = undefined;
  }
}

async function measure(file: Blob): Promise<Float32Array> {
  const sound = await new OfflineAudioContext(1, 1, WAVEFORM_RATE_HZ).decodeAudioData(await file.arrayBuffer());
  const channels = Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));
  return peaksOf(channels, sound.sampleRate);
}
