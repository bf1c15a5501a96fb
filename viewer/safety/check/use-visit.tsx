import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { strings as libraryStrings } from "../../library/strings.ts";
import { Refusal, useCommand } from "../../shell/command.tsx";
import { Confirm } from "../../shell/confirm.tsx";
import { inScene } from "../../stage/scene-frame.ts";
import { type Station, useStation } from "../../station.ts";
import { checkerOf, type Moment } from "./checker.ts";
import { strings } from "./strings.ts";

/** `visit` takes the clock and the camera to a moment of a show. It asks first if anything is playing. */
export function useVisit(showId: string): { visit(moment: Moment): void; notice: JSX.Element } {
  const station = useStation();
  const { link } = station;
  const command = useCommand();
  const [wanted, setWanted] = useState<Moment>();
  const go = (moment: Moment): void => command.run(() => goTo(station, showId, moment));
  const onAnswer = (isConfirmed: boolean): void => {
    setWanted(undefined);
    if (isConfirmed && wanted) go(wanted);
  };
  const words = link.loadedShow.value?.id === showId ? strings().pause : libraryStrings().interrupt;
  return {
    visit: (moment) => (link.isPlaying.peek() && !station.access.whyNot("transport") ? setWanted(moment) : go(moment)),
    notice: (
      <>
        <Refusal error={command.error} />
        {wanted && <Confirm {...words} action={strings().goThere} onAnswer={onAnswer} />}
      </>
    ),
  };
}

async function goTo(station: Station, showId: string, moment: Moment): Promise<void> {
  const { director, timeAxis, access } = station;
  const { timeS, positionCm } = moment;
  // A station that may not move the clock still gets the camera there.
  if (!access.whyNot("transport") && !(await moveClock(station, showId, timeS))) return;
  checkerOf(station).visited.value = { showId, moment };
  timeAxis.reveal(timeS);
  if (!positionCm) return director.fit();
  director.closeIn(inScene(positionCm));
}

async function moveClock({ link, aircraftGuard }: Station, showId: string, timeS: number): Promise<boolean> {
  const transport = link.transport.peek();
  const isLoaded = transport?.showId === showId;
  if (!isLoaded) await link.stage.loadShow(showId);
  return aircraftGuard.attempt(async (override) => {
    if (isLoaded && transport.state === "playing") await link.stage.pause(override);
    await link.stage.seek(timeS, override);
  });
}
