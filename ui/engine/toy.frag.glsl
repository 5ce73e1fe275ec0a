varying vec4 lit;

#ifdef TEXTURED
uniform sampler2D p3d_Texture0;
varying vec2 uv;
#endif

#ifdef SHADOWED
uniform sampler2DShadow shadow_map;
varying vec4 shade;

#ifdef FINE
uniform float softness;  // the radius of a shadow's edge, as a share of the map

// The mean of a spiral of samples, each at the depth that this surface has there, so that it does not shade itself.
float sunlight() {
    vec3 across = dFdx(shade.xyz);
    vec3 up = dFdy(shade.xyz);
    vec3 facing = cross(across, up);
    vec2 slope = clamp(-facing.xy / (abs(facing.z) < 1e-20 ? 1e-20 : facing.z), -1.5, 1.5);
    float sum = 0.0;
    for (int i = 0; i < 24; i++) {
        float angle = 2.39996 * float(i);
        vec2 offset = softness * sqrt((float(i) + 0.5) / 24.0) * vec2(cos(angle), sin(angle));
        sum += shadow2D(shadow_map, shade.xyz + vec3(offset, min(0.0, dot(slope, offset)))).r;
    }
    return sum / 24.0;
}
#else
float sunlight() {
    return shadow2D(shadow_map, shade.xyz).r;
}
#endif
#endif

void main() {
    vec4 colour = lit;
#ifdef TEXTURED
    colour *= texture2D(p3d_Texture0, uv);
#endif
#ifdef SHADOWED
    colour.rgb *= mix(shade.w, 1.0, sunlight());
#endif
    gl_FragColor = colour;
}
