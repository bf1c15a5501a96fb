import type { JSX } from "preact";
import type { PushRequest, StationInfo } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { followingOf } from "./following.ts";
import { strings } from "./strings.ts";

/** `to` is one station, or else all but this one. */
export function PushButtons({ to }: { to: StationInfo[] }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const command = useCommand();
  const ownId = followingOf(scene).standing.value?.id;
  const text = strings();
  const consoles = to.filter(({ fps }) => fps !== null);
  const holdsForAll = (test: (info: StationInfo) => boolean): boolean => consoles.length > 0 && consoles.every(test);
  const followsMe = holdsForAll(({ follows }) => follows === ownId);
  const isKiosk = holdsForAll(({ kiosk }) => kiosk);
  const button = (label: string, push: () => PushRequest, isPressed?: boolean, title?: string): JSX.Element => {
    const send = (): Promise<unknown> =>
      session.link.stage.pushToStation(to.length === 1 ? to[0].id : "all", { ...push(), except: [ownId ?? ""] });
    return (
      <Button
        label={label}
        class="raised"
        title={title}
        disabled={!ownId}
        aria-pressed={isPressed}
        aria-busy={command.isRunning}
        onClick={() => command.run(send)}
      />
    );
  };
  return (
    <>
      <Allowed needs="pushToStation">
        {button(text.pushView, () => ({ view: session.views.read() }))}
        {button(text.followMe, () => ({ follow: followsMe ? null : ownId }), followsMe, text.followMeHint)}
        {button(text.kiosk, () => ({ kiosk: !isKiosk }), isKiosk)}
      </Allowed>
      <Refusal error={command.error} />
    </>
  );
}
