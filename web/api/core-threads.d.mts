/** What src/bindings/bindings.cpp exports. Strings that come back are JSON. */
export interface Handle {
  advance(unit: number, count: number): void;
  seek(step: number): void;
  run(stopEnergy: number | undefined): void;
  result(): string;
  labels(): Uint16Array;
  marginals(): Float32Array;
  shape(): string;
  explain(): string;
  inspect(x: number, y: number): string;
  save(): string;
  delete(): void;
}

export default function load(settings: { workers: number; solveProgram: import("./programs.mjs").Solve }): Promise<{
  catalogue(): string;
  Handle: {
    create(
      request: string,
      inputs: { key: string; bytes: Uint8Array | string }[],
      threads: number,
      rewinds: boolean,
    ): Handle;
    open(text: string, threads: number): Handle;
  };
}>;
