import { DIRECTOR_MODES, DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import type { Scene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";
import { SUBJECT_KINDS } from "./subject-choice.ts";
import { nameOfTarget, targetsOnOffer } from "./target.ts";

export function directorActions(scene: Scene): Action[] {
  const liveDirector = liveDirectorOf(scene);
  const { subject, showsDebug } = liveDirector;
  const interruptedMode = liveDirector.interruptedMode.peek();
  const text = strings();
  const action = (kind: string, name: string, run: () => void): Action => ({
    label: text.choice(kind, name),
    detail: text.title,
    run,
  });
  return [
    ...(interruptedMode ? [{ label: text.resume, run: () => liveDirector.setMode(interruptedMode) }] : []),
    ...(["off", ...DIRECTOR_MODES] as const).map((mode) =>
      action(text.director, text.modes[mode], () => liveDirector.setMode(mode)),
    ),
    ...DIRECTOR_SHOTS.map((shot) => action(text.shot, text.shots[shot], () => liveDirector.choose(shot))),
    ...SUBJECT_KINDS.map((kind) =>
      action(text.subject, text.subjects[kind], () => {
        liveDirector.steer(() => (subject.kind.value = kind));
        if (kind === "ids") scene.session.layout.show("cameras");
      }),
    ),
    ...targetsOnOffer(scene, subject.ids.peek()).map((target) =>
      action(text.shots.targetLock, nameOfTarget(target), () => liveDirector.lock(target)),
    ),
    ...scene.scenery.seats.peek().map(({ name }) => action(text.seat, name, () => liveDirector.sit(name))),
    { label: showsDebug.peek() ? text.hideDebug : text.debug, run: () => (showsDebug.value = !showsDebug.peek()) },
  ];
}
