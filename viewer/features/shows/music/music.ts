import { computed, effect, signal, untracked } from "@preact/signals";
import type { Link } from "#session/link/link.ts";
import type { Playback } from "#session/playback/playback.ts";
import { perSession } from "#session/session.ts";
import type { SettingsStore } from "#session/settings/store.ts";
import { AudioFile } from "./audio-file.ts";
import { MusicSync } from "./sync.ts";

/** A timer, because a hidden tab gets no animation frames. */
const STEER_EVERY_MS = 40;

/** Plays the loaded show's music on the show clock, if this station wants it. */
class Music {
  readonly file: AudioFile;
  /** The browser plays no sound until the page has been clicked. */
  readonly isBlocked = signal(false);
  readonly #link: Link;
  readonly #playback: Playback;
  readonly #sync = new MusicSync();

  constructor(link: Link, playback: Playback, settings: SettingsStore) {
    this.#link = link;
    this.#playback = playback;
    this.file = new AudioFile(link);
    const isWanted = computed(() => settings.current.value.playMusic && this.file.isReady.value);
    effect(() => {
      if (!isWanted.value) return undefined;
      const steer = (): void => untracked(() => this.#steer());
      const unblock = (): void => {
        this.isBlocked.value = false;
        steer();
      };
      const listening = new AbortController();
      for (const type of ["click", "keydown"]) addEventListener(type, unblock, { signal: listening.signal });
      const stopFollowing = link.transport.subscribe(steer);
      const timer = setInterval(steer, STEER_EVERY_MS);
      return () => {
        listening.abort();
        stopFollowing();
        clearInterval(timer);
        this.file.player.pause();
        this.isBlocked.value = false;
      };
    });
  }

  #steer(): void {
    const { loadedShow, transport, isPlaying: isShowPlaying } = this.#link;
    const audio = loadedShow.value?.audio;
    if (!audio || !transport.value || this.isBlocked.value) return;
    const playback = this.#playback;
    const { player } = this.file;
    const { isPlaying, rate, jumpToS } = this.#sync.steer(
      performance.now(),
      {
        timeS: playback.timeS() - audio.offsetS,
        rate: transport.value.rate,
        isRunning: isShowPlaying.value && !playback.outage.value && playback.wantedS.value === undefined,
      },
      { timeS: player.currentTime, durationS: player.duration, isPaused: player.paused, isSeeking: player.seeking },
    );
    if (!isPlaying) player.pause();
    if (jumpToS !== undefined) player.currentTime = jumpToS;
    if (player.playbackRate !== rate) player.playbackRate = rate;
    if (!isPlaying || !player.paused) return;
    // `play` also rejects when a pause interrupts it, and when the file is bad, which `AudioFile` reports.
    player.play().catch(({ name }: DOMException) => (this.isBlocked.value ||= name === "NotAllowedError"));
  }
}

export const musicOf = perSession(({ link, playback, settings }) => new Music(link, playback, settings));
