import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** The material index of each vertex. */
export const MATERIAL = { shell: 0, frame: 1, led: 2, nose: 3 };
const QUARTER_RAD = Math.PI / 2;
const ROTOR = { offset: 0.3, radius: 0.19, height: 0.04 };

/** A quadcopter one unit across, with its nose at −z. Its front guards are white like its nose, its rear ones lit. */
export function aircraftShape(): BufferGeometry {
  const parts = [
    madeOf(MATERIAL.shell, new SphereGeometry(1, 12, 8).scale(0.11, 0.065, 0.22)),
    madeOf(MATERIAL.nose, new ConeGeometry(0.06, 0.2, 8).rotateX(-QUARTER_RAD).scale(1, 0.6, 1).translate(0, 0, -0.26)),
    madeOf(MATERIAL.led, new SphereGeometry(0.075, 10, 6).translate(0, -0.06, 0)),
    madeOf(MATERIAL.led, new SphereGeometry(1, 8, 4).scale(0.035, 0.025, 0.12).translate(0, 0.052, 0.03)),
  ];
  for (const side of [-1, 1]) {
    const arm = new BoxGeometry(0.035, 0.02, 2 * Math.SQRT2 * ROTOR.offset);
    parts.push(madeOf(MATERIAL.frame, arm.rotateY((side * QUARTER_RAD) / 2)));
    for (const end of [-1, 1]) {
      const rotor = [
        madeOf(MATERIAL.shell, new CylinderGeometry(0.028, 0.034, 0.07, 8).translate(0, -0.025, 0)),
        madeOf(MATERIAL.frame, new BoxGeometry(0.008, 0.1, 0.014).translate(0, -0.1, 0)),
        madeOf(
          MATERIAL.frame,
          new BoxGeometry(ROTOR.radius * 1.7, 0.004, 0.028).rotateY(side * end * 0.5).translate(0, 0.012, 0),
        ),
        madeOf(
          end < 0 ? MATERIAL.nose : MATERIAL.led,
          new TorusGeometry(ROTOR.radius, 0.013, 4, 20).rotateX(QUARTER_RAD),
        ),
      ];
      parts.push(...rotor.map((part) => part.translate(side * ROTOR.offset, ROTOR.height, end * ROTOR.offset)));
    }
  }
  return mergeGeometries(parts);
}

function madeOf(material: number, part: BufferGeometry): BufferGeometry {
  const materials = new Float32Array(part.attributes.position.count).fill(material);
  return part.deleteAttribute("uv").setAttribute("material", new BufferAttribute(materials, 1));
}
