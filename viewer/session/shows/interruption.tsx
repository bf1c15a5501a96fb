import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { perSession, type Session, useSession } from "../session.ts";
import { showStrings } from "./strings.ts";

interface Load {
  /** The label of the button that goes ahead. */
  action: string;
  run(): Promise<unknown>;
}

const waitingLoadOf = perSession(() => signal<Load | undefined>());

/**
 * Loading a show stops the one that is playing, for the whole venue, so then this asks first and returns nothing. A
 * refusal after the question is shown in the timeline.
 */
export function loadOrAsk(session: Session, load: Load): Promise<unknown> | undefined {
  if (!session.link.isPlaying.peek()) return load.run();
  waitingLoadOf(session).value = load;
  return undefined;
}

export function InterruptionQuestion(): JSX.Element | null {
  const session = useSession();
  const waitingLoad = waitingLoadOf(session);
  const load = waitingLoad.value;
  if (!load) return null;
  const onAnswer = (isConfirmed: boolean): void => {
    waitingLoad.value = undefined;
    if (isConfirmed) void session.playback.run(load.run, "loadShow");
  };
  return <Confirm {...showStrings().interrupt} action={load.action} onAnswer={onAnswer} />;
}
