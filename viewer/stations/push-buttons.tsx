import type { JSX } from "preact";
import type { PushRequest, StationInfo } from "#client/index.ts";
import { Allowed } from "../people/allowed.tsx";
import { Refusal, useCommand } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { followingOf } from "./following.ts";
import { strings } from "./strings.ts";

/** `to` is one station, or else all but this one. */
export function PushButtons({ to }: { to: StationInfo[] }): JSX.Element {
  const station = useStation();
  const command = useCommand();
  const ownId = followingOf(station).standing.value?.id;
  const text = strings();
  const consoles = to.filter(({ fps }) => fps !== null);
  const holdsForAll = (test: (info: StationInfo) => boolean): boolean => consoles.length > 0 && consoles.every(test);
  const followsMe = holdsForAll(({ follows }) => follows === ownId);
  const isKiosk = holdsForAll(({ kiosk }) => kiosk);
  const button = (label: string, push: () => PushRequest, isPressed?: boolean, title?: string): JSX.Element => {
    const send = (): Promise<unknown> =>
      station.link.stage.pushToStation(to.length === 1 ? to[0].id : "all", { ...push(), except: [ownId ?? ""] });
    return (
      <button
        type="button"
        class="raised"
        title={title}
        disabled={!ownId}
        aria-pressed={isPressed}
        onClick={() => command.run(send)}
      >
        {label}
      </button>
    );
  };
  return (
    <>
      <Allowed needs="operator">
        {button(text.pushView, () => ({ view: station.views.read() }))}
        {button(text.followMe, () => ({ follow: followsMe ? null : ownId }), followsMe, text.followMeHint)}
        {button(text.kiosk, () => ({ kiosk: !isKiosk }), isKiosk)}
      </Allowed>
      <Refusal error={command.error} />
    </>
  );
}
