#version 300 es
// One rectangle, made from the vertex number alone.

uniform vec4 screen;  // left, top, right and bottom, in clip space
uniform vec4 pixels;  // the same corners, in the picture's pixels
out vec2 pixel;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  pixel = mix(pixels.xy, pixels.zw, corner);
  gl_Position = vec4(mix(screen.xy, screen.zw, corner), 0.0, 1.0);
}
