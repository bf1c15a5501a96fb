import { computed, effect, signal } from "@preact/signals";
import { perSession, type Session } from "#session/session.ts";

const TONE = { pitchHz: 880, beepsPerS: 2, loudness: 0.12 };
const SAMPLE_S = 0.75;
/** The user gestures that unlock audio in browsers. */
const GESTURES = ["pointerup", "keydown"];

/** Beeps while a problem waits to be acknowledged, at a station that has asked for that. */
class Siren {
  /** The browser allows no sound until the page is touched. */
  readonly isBlocked = signal(false);
  #audio: AudioContext | undefined;

  constructor({ link, settings }: Session) {
    const isWanted = computed(() => settings.current.value.soundAlarms);
    const isCalledFor = computed(() => link.status.value?.problems.some(({ acknowledged }) => acknowledged === false));
    // Open the context before any alarm, so that an autoplay block is reported in time.
    effect(() => (isWanted.value ? this.#open() : undefined));
    effect(() => {
      const audio = isWanted.value && isCalledFor.value && this.#audio;
      return audio ? beep(audio) : undefined;
    });
  }

  /** Lets the operator hear how loud it is. */
  sample(): void {
    if (this.#audio) setTimeout(beep(this.#audio), SAMPLE_S * 1000);
  }

  /** Returns a function that closes it. */
  #open(): () => void {
    const audio = new AudioContext();
    const listening = new AbortController();
    const { signal } = listening;
    const report = (): void => {
      this.isBlocked.value = audio.state !== "running";
    };
    audio.addEventListener("statechange", report, { signal });
    for (const gesture of GESTURES) addEventListener(gesture, () => void audio.resume(), { signal, capture: true });
    // An allowed context also starts suspended, and a blocked one fires no event, so check after a delay.
    const timer = setTimeout(report, 500);
    this.#audio = audio;
    return () => {
      listening.abort();
      clearTimeout(timer);
      this.#audio = undefined;
      this.isBlocked.value = false;
      void audio.close();
    };
  }
}

export const sirenOf = perSession((session) => new Siren(session));

/**
 * Returns a function that stops it. A slow square wave gates the tone, since timers are throttled in a background tab.
 */
function beep(audio: AudioContext): () => void {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: TONE.pitchHz });
  const pulse = new OscillatorNode(audio, { type: "square", frequency: TONE.beepsPerS });
  const gate = new GainNode(audio, { gain: TONE.loudness });
  pulse.connect(new GainNode(audio, { gain: TONE.loudness })).connect(gate.gain);
  tone.connect(gate).connect(audio.destination);
  tone.start();
  pulse.start();
  return () => {
    tone.stop();
    pulse.stop();
  };
}
