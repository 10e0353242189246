// Benchmarks print Markdown tables, as docs/performance.md shows them.

export function table(title, header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (column === 0 ? "---" : "--:"));
  console.log(`\n${title}\n\n${[header, rule, ...rows].map(line).join("\n")}`);
}

export const milliseconds = (seconds) => (seconds * 1e3).toFixed(seconds < 0.01 ? 2 : seconds < 0.1 ? 1 : 0);
export const against = (seconds, baseline) => `${milliseconds(seconds)} (${(baseline / seconds).toFixed(1)}×)`;
