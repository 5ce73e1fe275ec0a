varying vec4 lit;

#ifdef TEXTURED
uniform sampler2D p3d_Texture0;
varying vec2 uv;
#endif

#ifdef SHADOWED
uniform sampler2DShadow shadow_map;
varying vec4 shade;
#endif

void main() {
    vec4 colour = lit;
#ifdef TEXTURED
    colour *= texture2D(p3d_Texture0, uv);
#endif
#ifdef SHADOWED
    colour.rgb *= mix(shade.w, 1.0, shadow2D(shadow_map, shade.xyz).r);
#endif
    gl_FragColor = colour;
}
