import { qualityIn } from "#contract/limits/picture.ts";
import { backgroundIn } from "#contract/limits/programme.ts";
import { reloadWithoutGraphics } from "#features/admin/kiosk/reload-without-graphics.ts";
import { stayAwake } from "#features/admin/kiosk/stay-awake.ts";
import { audiencePinsLayer } from "#features/cameras/tracked/audience-pins.ts";
import { drawAirframes, swarm } from "#features/fleet/swarm/feature.ts";
import { demoLayer } from "#features/shows/demo/demo-layer.ts";
import { sparksLayer } from "#features/shows/sparks/sparks-layer.ts";
import { tilesOf } from "#features/site/tiles/tiles-state.ts";
import { lightingLayer } from "#scene/lighting/lighting-layer.ts";
import { openScene } from "#scene/scene.ts";
import { ledShade } from "#scene/swarm/led-shade.ts";
import { openSession } from "#session/session.ts";
import { SWARM_SHAPES } from "#session/settings/settings.ts";
import { followCamera } from "./camera.ts";
import { runScreen } from "./screen.ts";
import { untilSignedIn } from "./sign-in.ts";

const gatewayUrl = new URL(".", location.href).href;
await untilSignedIn(gatewayUrl);

const session = openSession(gatewayUrl, "programme");
const scene = openScene(session);
const { viewport, sky, scenery, leds } = scene;
const background = backgroundIn(location.search);

viewport.qualityChoice = qualityIn(location.search);
viewport.showMarks(false);
sky.background.visible = viewport.postProcessor.fogPass.hasSky = (background ?? "sky") === "sky";
const { layers: lights = [] } = swarm({ session, scene });
const shade = ledShade(leds, () => scenery.ledShade.peek());
const staging = [lightingLayer(scene), demoLayer(scene), sparksLayer(scene)];
for (const layer of [sky, shade, scenery.venueLayer, tilesOf(scene).layer, ...staging, ...lights]) viewport.add(layer);
viewport.add(audiencePinsLayer(scene));
const swarmShape = SWARM_SHAPES.find((shape) => shape === new URLSearchParams(location.search).get("shape"));
if (swarmShape) session.settings.borrow({ swarmShape });
drawAirframes(scene);
followCamera(scene);
runScreen(scene, background);

// Its fallback is a black video, and a browser source has no screen to keep on.
if (background !== "transparent") stayAwake();
reloadWithoutGraphics(scene);
window.swarmstage = { cost: () => session.link.meter.read() };
