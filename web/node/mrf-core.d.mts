export default function runCommand(settings: {
  arguments: string[];
  workers: number;
  onExit(status: number): void;
}): Promise<void>;
