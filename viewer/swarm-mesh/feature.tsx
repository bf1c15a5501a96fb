import { effect } from "@preact/signals";
import type { Feature } from "../shell/feature.ts";
import { livePointsOf } from "../swarm/swarm-layer.ts";
import { free } from "../venue/free.ts";
import { instancedSwarm } from "./instanced-swarm.ts";
import { shapeOf } from "./shape.ts";

export const swarmMesh: Feature = {
  start(station) {
    const points = livePointsOf(station);
    const shape = shapeOf(station);
    effect(() => {
      const airframe = shape.drawn.value;
      if (!airframe) return undefined;
      const mesh = instancedSwarm(airframe, points.uniforms);
      points.drawAs(mesh);
      station.view.invalidate();
      return () => {
        points.drawAs(undefined);
        free(mesh);
        station.view.invalidate();
      };
    });
  },
};
