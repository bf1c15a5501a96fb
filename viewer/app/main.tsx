import "#ui/theme.css";
import "#ui/shared.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { openScene, SceneContext } from "#scene/scene.ts";
import type { Cost } from "#session/link/cost-meter.ts";
import { openSession, SessionContext } from "#session/session.ts";
import { SlotsContext } from "#session/slots/slots.tsx";
import { loadAllMessages } from "#ui/language/messages.ts";
import { ignoreDoubleClicks } from "#ui/widgets/double-clicks.ts";
import { OutageContext } from "#ui/widgets/lazy.tsx";
import { Console } from "./console/console.tsx";
import { FeaturesContext } from "./console/features-context.tsx";
import { listenForShortcuts } from "./console/shortcuts.ts";
import { FEATURES } from "./features.ts";
import { authenticate } from "./sign-in/authenticate.tsx";

declare global {
  interface Window {
    /** For the benchmark, and for anyone who wonders what the page costs. */
    swarmstage: { cost(): Cost };
  }
}

const gatewayUrl = new URL(".", location.href).href;
const root = document.body.appendChild(document.createElement("div"));
// Before the sign-in, so that they are usually here before the first problem is.
void loadAllMessages();
const user = await authenticate(gatewayUrl, root);

const session = openSession(gatewayUrl);
session.access.user.value = user;
const scene = openScene(session);
root.before(scene.viewport.canvas);
effect(() => {
  // The plan view is a drawing to measure on.
  scene.viewport.qualityChoice = scene.plan.isOn.value ? "low" : session.settings.current.value.quality;
});

const features = FEATURES.map((feature) => feature({ session, scene }));
for (const { layers = [], viewParts = {} } of features) {
  for (const layer of layers) scene.viewport.add(layer);
  session.views.add(viewParts);
}
for (const feature of features) feature.start?.();
listenForShortcuts(features, session.layout);
ignoreDoubleClicks();
window.swarmstage = { cost: () => session.link.meter.read() };
const isOutage = signal(false);
session.link.stage.on("connection", (isOpen) => (isOutage.value = !isOpen));

render(
  <SessionContext.Provider value={session}>
    <SceneContext.Provider value={scene}>
      <SlotsContext.Provider value={features.map(({ slots = {} }) => slots)}>
        <FeaturesContext.Provider value={features}>
          <OutageContext.Provider value={isOutage}>
            <Console />
          </OutageContext.Provider>
        </FeaturesContext.Provider>
      </SlotsContext.Provider>
    </SceneContext.Provider>
  </SessionContext.Provider>,
  root,
);
