// The window's light: one sun with a shadow map, the sky and the ground, and a spotlight's pool.

export const VERTEX = `#version 300 es
uniform mat4 eye, sun;
uniform vec3 at, toSun;
uniform vec4 turn, frame;
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 mapped;
out vec3 place, facing, shade;
out vec4 paint;
out vec2 uv;

vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }

void main() {
  place = turned(point) + at;
  facing = turned(normal);
  paint = colour;
  vec2 front = frame.z > frame.x ? (point.xz - frame.xy) / (frame.zw - frame.xy) : mapped;
  uv = vec2(front.x, 1.0 - front.y);
  // Looking up the shadow a little off the surface keeps a face from shading itself.
  shade = (sun * vec4(place + facing * 0.5, 1.0)).xyz * 0.5 + vec3(0.5, 0.5, 0.4992);
  gl_Position = eye * vec4(place, 1.0);
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D picture;
uniform highp sampler2DShadow shadows;
uniform vec3 toSun;
uniform vec4 tint;
uniform float gloom, glow, shadowed;
in vec3 place, facing, shade;
in vec4 paint;
in vec2 uv;
out vec4 pixel;

const vec3 SUN = vec3(0.522, 0.467, 0.376), SKY = vec3(0.706, 0.690, 0.722), GROUND = vec3(0.627, 0.557, 0.525);

void main() {
  vec3 normal = normalize(facing);
  float lit = 1.0;
  if (shadowed > 0.0 && all(lessThan(abs(shade - 0.5), vec3(0.49)))) {
    const vec3 a = vec3(0.0011, 0.0004, 0.0), b = vec3(-0.0004, 0.0011, 0.0);
    lit = (textureLod(shadows, shade + a, 0.0) + textureLod(shadows, shade - a, 0.0)
      + textureLod(shadows, shade + b, 0.0) + textureLod(shadows, shade - b, 0.0)) / 4.0;
  }
  vec3 light = mix(GROUND, SKY, 0.5 + 0.5 * normal.z) * (1.0 - 0.14 * normal.x * normal.x);
  light += SUN * max(dot(normal, toSun), 0.0) * lit;
  vec3 fromPool = (place - vec3(0.0, 0.0, 40.0)) / 185.0 * vec3(1.0, 1.0, 0.4);
  light *= 1.0 - gloom * smoothstep(0.55, 1.3, dot(fromPool, fromPool));
  pixel = paint * tint * texture(picture, uv) * vec4(mix(light, vec3(1.0), glow), 1.0);
}`;

export const DEPTH_ONLY = `#version 300 es
void main() {}`;
