export default function runCommand(settings: { arguments: string[]; workers: number }): Promise<void>;
