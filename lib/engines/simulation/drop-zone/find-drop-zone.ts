import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { uncheckedFlightMessages } from "#contract/messages/unchecked.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Ground } from "../falls/ground.ts";
import type { Box } from "./fall-table.ts";
import { FenceOverlap } from "./fence-overlap.ts";
import { GroundBelow } from "./ground-below.ts";
import { visitLandings } from "./landings.ts";
import { ZoneGrid } from "./zone-grid.ts";

export interface DropZoneOptions {
  conditions: Conditions;
  fences: readonly Fence[];
  /** Level at z = 0, unless given. Only its terrain counts. */
  ground?: Ground | undefined;
  onProgress?: (share: number) => void;
}

/** Where drones could come down if their motors stopped at any moment. It errs on the large side. */
export async function findDropZone(player: Player, options: DropZoneOptions): Promise<DropZone> {
  const { conditions, fences, ground, onProgress } = options;
  const below = new GroundBelow(conditions, ground?.terrain);
  const grid = new ZoneGrid();
  const progressFrom = (start: number) => (share: number) => onProgress?.(start + share / 2);
  const farthestDriftM = await visitLandings(player, below, (boxM) => grid.add(boxM), progressFrom(0));
  const zone = grid.finish();
  const found = [...FenceOverlap.allIn(zone, fences)].sort(([a], [b]) => a - b);
  const overlaps = found.map(([, overlap]) => overlap);
  const addLanding = (boxM: Box, drone: number, timeS: number): void => {
    for (const overlap of overlaps) overlap.addLanding(boxM, drone, timeS);
  };
  if (found.length > 0) await visitLandings(player, below, addLanding, progressFrom(0.5));
  const { southM, westM, cellM, rows, columns, cells } = zone;
  const isOverUnknown = (cell: number, at: number): boolean =>
    cell > 0 &&
    ground?.terrain?.knows(
      100 * (southM + (Math.floor(at / columns) + 0.5) * cellM),
      100 * (westM + ((at % columns) + 0.5) * cellM),
    ) === false;
  return {
    conditions,
    passed: found.length === 0,
    farthestDriftM,
    areaM2: cells.reduce((count, cell) => count + Math.sign(cell), 0) * cellM ** 2,
    breaches: found.map(([fence, { drones, worst }]) => ({
      fence,
      kind: fences[fence].kind,
      name: fences[fence].name,
      droneCount: drones.size,
      depthM: worst.depthM,
      droneId: player.ids[worst.drone],
      timeS: worst.timeS,
      positionCm: {
        x: worst.xM * 100,
        y: worst.yM * 100,
        z: ground?.terrain?.heightCm(worst.xM * 100, worst.yM * 100) ?? 0,
      },
    })),
    grid: {
      cornerCm: { x: southM * 100, y: westM * 100 },
      cellCm: cellM * 100,
      rows,
      columns,
      cells: Buffer.from(cells).toString("base64"),
    },
    ...warningFields([
      ...(fences.length > 0 ? [] : [checkMessages.dropZoneUnfenced()]),
      ...(cells.some(isOverUnknown) ? [uncheckedFlightMessages.dropZoneBeyondTerrain()] : []),
    ]),
  };
}
