#version 300 es
// Turns labels and measurements into colours. The maps stay readable with any kind of colour blindness.
precision highp float;

const int kPhoto = 0, kGrey = 1, kSequential = 2, kDiverging = 3;

uniform highp sampler2D values;
uniform highp sampler2D minus;
uniform int colours;
uniform bool has_values;  // without them, it draws the colour map itself
uniform bool has_minus;
uniform float scale;
uniform vec2 range;
in vec2 pixel;
out vec4 colour;

vec3 Ramp(float share, vec3 a, vec3 b, vec3 c, vec3 d, vec3 e) {
  vec4 reached = clamp(4.0 * share - vec4(0, 1, 2, 3), 0.0, 1.0);
  return mix(mix(mix(mix(a, b, reached.x), c, reached.y), d, reached.z), e, reached.w) / 255.0;
}

vec3 Map(float share) {
  // Five stops of viridis, by van der Walt and Smith (CC0).
  if (colours == kSequential) {
    return Ramp(share, vec3(68, 1, 84), vec3(59, 82, 139), vec3(33, 145, 140), vec3(94, 201, 98), vec3(253, 231, 37));
  }
  if (colours == kDiverging) {
    return Ramp(share, vec3(24, 78, 160), vec3(140, 182, 226), vec3(246), vec3(244, 178, 112), vec3(176, 66, 8));
  }
  return vec3(clamp(share, 0.0, 1.0));
}

void main() {
  if (!has_values) {
    colour = vec4(Map(pixel.x), 1.0);
    return;
  }
  vec2 place = pixel / vec2(textureSize(values, 0));
  vec3 sampled = texture(values, place).rgb;
  if (colours == kPhoto) {
    colour = vec4(sampled, 1.0);
    return;
  }
  float other = has_minus ? texture(minus, place).r : 0.0;
  // The host stores an unknown value as a huge one, since not every GPU keeps NaN.
  bool unknown = max(sampled.r, other) > 1e30;
  float share = (scale * sampled.r - other - range.x) / (range.y - range.x);
  colour = vec4(unknown ? vec3(0.62) : Map(share), 1.0);
}
