import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, type Object3D, RingGeometry } from "three";

/** The built-in drone, in about 200 triangles. Its front guards are the lighter. */
export function quadcopter(): Object3D {
  const shell = new MeshStandardMaterial({ color: 0xb4bccb });
  const carbon = new MeshStandardMaterial({ color: 0x7b8496 });
  const lamp = new MeshStandardMaterial({ color: 0xdddddd, emissive: 0xffffff });
  const model = new Group().add(
    new Mesh(new CylinderGeometry(0.2, 0.32, 0.16, 6).translate(0, 0.08, 0), shell),
    new Mesh(new CylinderGeometry(0.26, 0.12, 0.18, 5).translate(0, -0.09, 0), lamp),
  );
  for (const turnRad of [Math.PI / 4, -Math.PI / 4]) {
    model.add(new Mesh(new BoxGeometry(1.7, 0.05, 0.09).rotateY(turnRad).translate(0, 0.05, 0), carbon));
    for (const reach of [0.85, -0.85]) {
      const guard = new RingGeometry(0.33, 0.4, 12).rotateX(-Math.PI / 2);
      const rotor = new BoxGeometry(0.06, 0.06, 0.68);
      model.add(new Mesh(guard.translate(reach, 0.11, 0).rotateY(turnRad), reach * turnRad < 0 ? shell : carbon));
      model.add(new Mesh(rotor.scale(1, 0.5, 1).translate(reach, 0.1, 0).rotateY(turnRad), carbon));
    }
  }
  return model;
}
