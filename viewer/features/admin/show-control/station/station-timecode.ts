import { type Signal, signal } from "@preact/signals";
import type { ApiError } from "#client/index.ts";
import type { StationInput } from "#contract/api/show-control-schemas.ts";
import { perSession, type Session } from "#session/session.ts";
import { fedInputOf } from "./fed-input.ts";
import { FeedSender } from "./feed-sender.ts";
import { InputListener } from "./input-listener.ts";

/** A request that is lost must not hold up those after it for long. */
const REQUEST_TIMEOUT_MS = 1000;

/** The timecode that this station listens to, and its feed to the show clock. It goes on while Settings is closed. */
class StationTimecode {
  readonly listener = signal<InputListener | undefined>();
  readonly sender = signal<FeedSender | undefined>();
  /** Why the gateway ended the feed. */
  readonly refusal = signal<ApiError | undefined>();
  readonly #stage: Session["link"]["stage"];
  readonly #fedInput: Signal<StationInput | undefined>;

  constructor(session: Session) {
    this.#stage = session.link.stage;
    this.#fedInput = fedInputOf(session);
    // The page was reloaded while it fed.
    if (this.#fedInput.value) this.#send(this.#fedInput.value);
  }

  /** Opens an input, or with none closes it. Nothing is fed until `startFeeding`. */
  listen(input: StationInput | undefined): void {
    if (input === this.listener.value?.input) return;
    this.listener.value?.close();
    this.listener.value = input && new InputListener(input, (reading) => void this.sender.value?.offer(reading));
  }

  async startFeeding(input: StationInput): Promise<void> {
    await this.#stage.startTimecodeFeed({ body: { input } });
    this.#send(input);
  }

  /** It stops at once, even if the gateway cannot be told. */
  async stopFeeding(): Promise<void> {
    this.sender.value = this.#fedInput.value = undefined;
    await this.#stage.stopTimecodeFeed();
  }

  #send(input: StationInput): void {
    this.listen(input);
    const sender: FeedSender = new FeedSender({
      now: () => performance.now(),
      send: (reading) =>
        this.#stage.feedTimecode({ body: { reading }, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
      onRefusal: (error) => {
        if (this.sender.value !== sender) return;
        this.sender.value = this.#fedInput.value = undefined;
        this.refusal.value = error;
      },
    });
    this.refusal.value = undefined;
    this.#fedInput.value = input;
    this.sender.value = sender;
  }
}

export const stationTimecodeOf = perSession((session) => new StationTimecode(session));
