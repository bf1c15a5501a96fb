import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Scene, useScene } from "#scene/scene.ts";
import { type Session, useSession } from "#session/session.ts";
import { showStrings } from "#session/shows/strings.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { checkerOf, type Moment } from "./checker.ts";
import { strings } from "./strings.ts";

/** `visit` moves the playhead and the camera to a moment of a show. It asks first if anything is playing. */
export function useVisit(showId: string): { visit(moment: Moment): void; notice: JSX.Element } {
  const session = useSession();
  const scene = useScene();
  const { link } = session;
  const command = useCommand();
  const [wanted, setWanted] = useState<Moment>();
  const go = (moment: Moment): void => command.run(() => goTo(scene, showId, moment));
  const onAnswer = (isConfirmed: boolean): void => {
    setWanted(undefined);
    if (isConfirmed && wanted) go(wanted);
  };
  const words = link.loadedShow.value?.id === showId ? strings().pause : showStrings().interrupt;
  return {
    visit: (moment) => (link.isPlaying.peek() && !session.access.whyNot("seek") ? setWanted(moment) : go(moment)),
    notice: (
      <>
        <Refusal error={command.error} />
        {wanted && <Confirm {...words} action={strings().goThere} onAnswer={onAnswer} />}
      </>
    ),
  };
}

async function goTo(scene: Scene, showId: string, moment: Moment): Promise<void> {
  const { timeAxis, access, link, review } = scene.session;
  const { rig } = scene;
  const { timeS, positionCm } = moment;
  const isRecording = link.shows.peek()?.shows.find(({ id }) => id === showId)?.kind === "recording";
  if (review.isOpen.peek() && isRecording) review.open(showId, timeS);
  // A station that may not seek still moves its camera.
  else if (!access.whyNot("seek") && !(await moveClock(scene.session, showId, timeS))) return;
  checkerOf(scene.session).visited.value = { showId, moment };
  timeAxis.reveal(timeS);
  if (!positionCm) return rig.fit();
  rig.focusOn(inScene(positionCm), showId);
}

async function moveClock({ link, aircraftGuard }: Session, showId: string, timeS: number): Promise<boolean> {
  const transport = link.transport.peek();
  const isLoaded = transport?.showId === showId;
  if (!isLoaded) await link.stage.loadShow(showId);
  return aircraftGuard.attempt(async (override) => {
    if (isLoaded && transport.state === "playing") await link.stage.pause(override);
    await link.stage.seek(timeS, override);
  });
}
