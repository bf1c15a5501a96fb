import { DEMO_LIMITS } from "#contract/limits/demo-limits.ts";
import type { Feature } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import { revealShow } from "#session/shows/reveal-show.ts";
import { demoLayer } from "./demo-layer.ts";
import { strings } from "./strings.ts";

export const demo: Feature = ({ session, scene }) => ({
  layers: [demoLayer(scene)],
  actions() {
    const { stage, venue } = session.link;
    const text = strings();
    const flying = stage.frame?.feeds.find((feed) => feed.demo)?.demo?.drones;
    const body = { drones: Math.min(flying ?? DEMO_LIMITS.storedDrones, DEMO_LIMITS.storedDrones) };
    const adding = (label: string, withRig: boolean): Action => ({
      label,
      detail: text.detail,
      needs: withRig ? "addDemoRig" : "addDemoShow",
      async run() {
        const show = await stage.addDemoShow({ body: { ...body, name: text.name } });
        if (withRig) await stage.addDemoRig({ body });
        revealShow(session, show);
      },
    });
    return [adding(text.add, false), ...(venue.value?.rig === null ? [adding(text.addWithRig, true)] : [])];
  },
});
