import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { bytesOf, columnOf, MAX_DRONES, sameElements } from "#core/drones/columns.ts";
import type { Poses } from "#model/swarm/player.ts";
import type { RecordedFrame } from "#proto";
import { DeltaColumn } from "./delta-column.ts";
import { UnreadableRecording } from "./format.ts";

const STEPS_PER_DEG = 100;
const NOTHING = new Uint8Array();

/** The swarm at one moment, as it is handed to a writer. */
export interface Swarm {
  /** Ascending. */
  ids: Uint16Array;
  /** North, east and up each. */
  positionsCm: Int32Array;
  /** Red, green, blue and brightness each. */
  colors: Uint8Array;
  /** Roll, pitch and yaw of those of the drones that are not level and facing north. Their ids ascend. */
  attitudes?: { ids: Uint16Array; anglesDeg: Float32Array };
}

type CodedSwarm = Pick<RecordedFrame, "isKeyframe" | "idSteps" | "lanes" | "attitudeLanes">;

/** The prediction state, which an encoder and its decoder keep in step. */
class FrameColumns {
  readonly position = [new DeltaColumn(32), new DeltaColumn(32), new DeltaColumn(32)];
  readonly color = [new DeltaColumn(8), new DeltaColumn(8), new DeltaColumn(8), new DeltaColumn(8)];
  readonly attitude = [new DeltaColumn(32), new DeltaColumn(32), new DeltaColumn(32)];

  reset(): void {
    for (const column of [...this.position, ...this.color, ...this.attitude]) column.reset();
  }
}

export class FrameEncoder {
  readonly #columns = new FrameColumns();
  readonly #out = new Uint8Array(DeltaColumn.mostBytes(MAX_DRONES) * 10);
  readonly #angles = new Int32Array(MAX_DRONES * 3);
  #ids = new Uint16Array();

  /** The result is good until the next call. */
  encode({ ids, positionsCm, colors, attitudes }: Swarm, isKeyframe: boolean): CodedSwarm {
    if (isKeyframe) this.#columns.reset();
    const listsIds = isKeyframe || !sameElements(ids, this.#ids);
    if (listsIds) this.#ids = ids.slice();

    let at = 0;
    const write = (columns: DeltaColumn[], values: Int32Array | Uint8Array): void => {
      for (const [first, column] of columns.entries()) {
        at = column.encode(ids, { values, first, stride: columns.length }, isKeyframe, this.#out, at);
      }
    };
    write(this.#columns.position, positionsCm);
    write(this.#columns.color, colors);
    const lanes = this.#out.subarray(0, at);
    if (attitudes?.ids.length) write(this.#columns.attitude, this.#anglesOfAll(ids, attitudes));
    return {
      isKeyframe,
      idSteps: listsIds ? bytesOf(ids.map((id, row) => (row === 0 ? id : id - ids[row - 1]))) : undefined,
      lanes,
      attitudeLanes: at > lanes.length ? this.#out.subarray(lanes.length, at) : NOTHING,
    };
  }

  #anglesOfAll(ids: Uint16Array, turned: NonNullable<Swarm["attitudes"]>): Int32Array {
    const angles = this.#angles.fill(0, 0, ids.length * 3);
    for (let row = 0, next = 0; row < ids.length; row++) {
      while (turned.ids[next] < ids[row]) next++;
      if (turned.ids[next] !== ids[row]) continue;
      for (let axis = 0; axis < 3; axis++) {
        angles[row * 3 + axis] = Math.round(turned.anglesDeg[next * 3 + axis] * STEPS_PER_DEG);
      }
      // Rounding can make a full turn of it.
      angles[row * 3 + 2] %= 360 * STEPS_PER_DEG;
    }
    return angles;
  }
}

export class FrameDecoder {
  readonly #columns = new FrameColumns();
  #ids = new Uint16Array();
  #hasAttitudes = false;
  #positionsCm = new Int32Array();

  /** Takes a keyframe, or the frame after the one it took last. */
  decode({ isKeyframe, idSteps, lanes, attitudeLanes }: CodedSwarm): void {
    if (isKeyframe) this.#columns.reset();
    if (idSteps) {
      if (idSteps.length % 2 !== 0 || idSteps.length > MAX_DRONES * 2) {
        throw new UnreadableRecording(recordingFileMessages.mcapBadDroneList());
      }
      const ids = columnOf(Uint16Array, idSteps).slice();
      for (let row = 1; row < ids.length; row++) ids[row] += ids[row - 1];
      this.#ids = ids;
    }
    this.#hasAttitudes = attitudeLanes.length > 0;
    this.#read([...this.#columns.position, ...this.#columns.color], lanes);
    if (this.#hasAttitudes) this.#read(this.#columns.attitude, attitudeLanes);
  }

  /** The drones of the latest frame. */
  get ids(): Uint16Array {
    return this.#ids;
  }

  /** Of the drones in the latest frame. The positions are good until the next call. */
  positions(): Pick<Swarm, "ids" | "positionsCm"> {
    const ids = this.#ids;
    if (this.#positionsCm.length !== ids.length * 3) this.#positionsCm = new Int32Array(ids.length * 3);
    const positionsCm = this.#positionsCm;
    for (const [axis, { last }] of this.#columns.position.entries()) {
      for (let row = 0; row < ids.length; row++) positionsCm[row * 3 + axis] = last[ids[row]];
    }
    return { ids, positionsCm };
  }

  /** Writes the latest frame into poses for `allIds`, which ascend. */
  pose(allIds: Uint16Array, { positionsCm, attitudesDeg, colors }: Poses): void {
    const ids = this.#ids;
    const [north, east, up] = this.#columns.position.map(({ last }) => last);
    const [red, green, blue, brightness] = this.#columns.color.map(({ last }) => last);
    const [roll, pitch, yaw] = this.#columns.attitude.map(({ last }) => last);
    const hasAttitudes = this.#hasAttitudes && attitudesDeg.length > 0;
    positionsCm.fill(Number.NaN);
    attitudesDeg.fill(0);
    colors.fill(0);
    for (let row = 0, next = 0; row < allIds.length; row++) {
      const id = allIds[row];
      while (next < ids.length && ids[next] < id) next++;
      if (next === ids.length || ids[next] !== id) continue;
      positionsCm[row * 3] = north[id];
      positionsCm[row * 3 + 1] = east[id];
      positionsCm[row * 3 + 2] = up[id];
      colors[row * 4] = red[id];
      colors[row * 4 + 1] = green[id];
      colors[row * 4 + 2] = blue[id];
      colors[row * 4 + 3] = brightness[id];
      if (!hasAttitudes) continue;
      attitudesDeg[row * 3] = roll[id] / STEPS_PER_DEG;
      attitudesDeg[row * 3 + 1] = pitch[id] / STEPS_PER_DEG;
      attitudesDeg[row * 3 + 2] = yaw[id] / STEPS_PER_DEG;
    }
  }

  #read(columns: DeltaColumn[], bytes: Uint8Array): void {
    let at = 0;
    for (const column of columns) at = column.decode(this.#ids, bytes, at);
  }
}
