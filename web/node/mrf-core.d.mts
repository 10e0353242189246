export default function runCommand(settings: {
  arguments: string[];
  workers: number;
  solveProgram: import("./programs.mjs").Solve;
  onExit(status: number): void;
}): Promise<void>;
