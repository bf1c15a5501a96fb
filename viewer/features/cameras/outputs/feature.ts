import type { ProgrammeChange } from "#client/index.ts";
import { PROGRAMME_SOURCES, SCREEN_BACKGROUNDS } from "#contract/limits/api-enums.ts";
import type { Feature } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { namedCameras, ownView } from "./cameras.ts";
import { openProgramme } from "./programme-link.ts";
import { strings } from "./strings.ts";

export const outputs: Feature = ({ session }) => ({
  panels: { outputs: lazy(async () => (await import("./outputs-panel.tsx")).OutputsPanel) },
  actions() {
    const text = strings();
    const changing = (label: string, change: () => ProgrammeChange): Action => ({
      label,
      needs: "patchProgramme",
      run: () => session.link.stage.patchProgramme(change()),
    });
    return [
      ...SCREEN_BACKGROUNDS.all.map((background) => ({
        label: text.openAction,
        detail: text.backgrounds[background],
        run: () => openProgramme(background),
      })),
      ...PROGRAMME_SOURCES.all.map((source) => changing(text.showSource[source], () => ({ source }))),
      changing(text.aim(text.useMyView), () => ({ view: ownView(session) })),
      ...namedCameras(session).map(({ name, view }) => changing(text.aim(name), () => ({ view }))),
    ];
  },
});
