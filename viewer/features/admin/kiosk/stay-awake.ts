import "./stay-awake.css";

const RENEW_EVERY_MS = 1000;

/** Keeps the screen on until the returned function is called. */
export function stayAwake(): () => void {
  let lock: WakeLockSentinel | undefined;
  let video: BlankVideo | undefined;
  let isAsking = false;
  let isOver = false;

  // The browser releases the lock when the page is hidden, or to save battery.
  const renew = async (): Promise<void> => {
    if (isAsking || document.hidden || lock?.released === false) return;
    isAsking = true;
    // Pages on plain HTTP have no `wakeLock`.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    isAsking = false;
    if (isOver) return lock?.release();
    if (lock) return;
    video ??= new BlankVideo();
    video.keepPlaying();
  };
  const timer = setInterval(renew, RENEW_EVERY_MS);
  void renew();

  return () => {
    isOver = true;
    clearInterval(timer);
    void lock?.release();
    video?.remove();
  };
}

/** The fallback: most browsers keep the screen on while a large video plays. It is hidden behind the viewport. */
class BlankVideo {
  readonly #canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  readonly #paint = this.#canvas.getContext("2d");
  readonly #stream = this.#canvas.captureStream();
  readonly #video = document.createElement("video");

  constructor() {
    const look = { className: "blank-video", ariaHidden: "true", muted: true, playsInline: true };
    document.body.prepend(Object.assign(this.#video, look, { srcObject: this.#stream }));
  }

  keepPlaying(): void {
    this.#paint?.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    // If it is refused, the next call tries again.
    if (this.#video.paused) this.#video.play().catch(() => {});
  }

  remove(): void {
    for (const track of this.#stream.getTracks()) track.stop();
    this.#video.remove();
  }
}
