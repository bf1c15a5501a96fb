import { BufferGeometry, Float32BufferAttribute } from "three";

/** For `screenTriangle`, at the far plane. It gives each pixel its view ray, in scene coordinates. */
export const RAY_VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

/** One triangle that covers the screen, in clip space. */
export function screenTriangle(): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3));
}
