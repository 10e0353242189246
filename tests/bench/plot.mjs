// Energy against time, as an SVG with one panel for each instance.

const [WIDTH, HEIGHT, LEFT, TOP] = [230, 150, 56, 26];
const COLOURS = { native: "#3554d1", Chromium: "#087f76", peer: "#b85c00" };
const TIMES = { 0.001: "1 ms", 0.01: "10 ms", 0.1: "0.1 s", 1: "1 s", 10: "10 s" };
const GAPS = [0.01, 0.1, 1, 10];

const share = (value, low, high) => Math.min(Math.max(Math.log(value / low) / Math.log(high / low), 0), 1);
const x = (seconds) => (WIDTH * share(seconds, 0.001, 20)).toFixed(1);
const y = (gap) => (HEIGHT * (1 - share(Math.max(gap, 1e-9), 0.005, 30))).toFixed(1);
const text = (left, top, anchor, words, more = "") =>
  `<text x="${left}" y="${top}" text-anchor="${anchor}" ${more}>${words}</text>`;

function panel(name, { bound, traces }) {
  const grid = (d) => `<path d="${d}" stroke="#d9dde6"/>`;
  const line = ([who, trace]) => {
    const points = trace.map(([seconds, energy]) => `${x(seconds)},${y(100 * (energy / bound - 1))}`);
    return `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[who]}" stroke-width="2"/>`;
  };
  return [
    text(0, -8, "start", name, 'font-weight="bold"'),
    ...Object.entries(TIMES).map(
      ([time, label]) => grid(`M${x(time)} 0v${HEIGHT}`) + text(x(time), HEIGHT + 14, "middle", label),
    ),
    ...GAPS.map((gap) => grid(`M0 ${y(gap)}h${WIDTH}`) + text(-4, Number(y(gap)) + 4, "end", `${gap}%`)),
    text(WIDTH / 2, HEIGHT + 28, "middle", "time"),
    text(-HEIGHT / 2, -42, "middle", "energy above the bound", 'transform="rotate(-90)"'),
    ...Object.entries(traces).map(line),
  ].join("\n");
}

/** @param instances name → {bound, traces: {native, Chromium, peer}}, where a trace is [seconds, energy][] */
export function energyAgainstTime(instances) {
  const legend = Object.entries(COLOURS).map(([who, colour], i) =>
    text(
      20,
      40 + 22 * i,
      "start",
      who === "peer" ? "fastest peer, native" : `auto, ${who}`,
      `fill="${colour}" font-size="14"`,
    ),
  );
  const panels = [...Object.entries(instances).map((entry) => panel(...entry)), legend.join("")];
  const place = (content, i) =>
    `<g transform="translate(${LEFT + (i % 3) * 300} ${TOP + Math.floor(i / 3) * 210})">${content}</g>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 425" font-family="sans-serif" font-size="11">
<rect width="900" height="425" fill="#fff"/>\n${panels.map(place).join("\n")}\n</svg>\n`;
}
