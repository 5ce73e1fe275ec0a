// Light is worked out at the vertices, because software GL pays dearly for every pixel.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;
uniform vec3 to_sun;
uniform vec3 sun_colour;
uniform vec3 sky_colour;
uniform vec3 ground_colour;
uniform vec4 pool;  // the spotlight's centre and radius
uniform float gloom;  // how much darker it is outside the spotlight
uniform float glow;  // 1 ignores the light

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;
varying vec4 lit;

#ifdef TEXTURED
attribute vec2 p3d_MultiTexCoord0;
varying vec2 uv;
#endif

#ifdef SHADOWED
uniform mat4 trans_model_to_clip_of_sun;
varying vec4 shade;  // the place in the shadow map, and the share of the light that a shadow leaves
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    vec3 ambient = mix(ground_colour, sky_colour, 0.5 + 0.5 * normal.z) * (1.0 - 0.14 * normal.x * normal.x);
    vec3 light = ambient + sun_colour * max(dot(normal, to_sun), 0.0);
    vec3 from_pool = ((p3d_ModelMatrix * p3d_Vertex).xyz - pool.xyz) / pool.w * vec3(1.0, 1.0, 0.5);
    float spot = 1.0 - gloom * smoothstep(0.55, 1.3, dot(from_pool, from_pool));
    lit = p3d_Color * p3d_ColorScale * vec4(mix(light * spot, vec3(1.0), glow), 1.0);
#ifdef TEXTURED
    uv = p3d_MultiTexCoord0;
#endif
#ifdef SHADOWED
    // Looking up the shadow a little off the surface keeps a face from shading itself.
    vec4 lifted = trans_model_to_clip_of_sun * (p3d_Vertex + vec4(p3d_Normal * 0.45, 0.0));
    shade = vec4(lifted.xyz * 0.5 + vec3(0.5, 0.5, 0.4994), mix(ambient.g / max(light.g, 0.01), 1.0, glow));
#endif
}
