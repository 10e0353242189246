/** What src/app/page.cpp exports. */
export interface Page {
  frame(seconds: number, width: number, height: number, pixelsWide: number, pixelsHigh: number): boolean;
  invalidate(): void;
  restoreGraphics(): void;
  movePointer(x: number, y: number, isTouch: boolean): void;
  pressPointer(down: boolean): void;
  scroll(x: number, y: number): void;
  pressKey(key: string): boolean;
  useControl(id: number, kind: number, text: string): void;
  openFiles(key: string, files: { name: string; bytes: Uint8Array }[]): void;
  showError(text: string): void;
}

export interface Browser {
  pickFiles(key: string, picturesOnly: boolean): void;
  saveFile(name: string, text: string): void;
  show(controls: string, cursor: string, dark: boolean): void;
}

export default function load(settings: {
  workers: number;
  solveProgram: import("./programs.mjs").Solve;
}): Promise<{ Page: new (browser: Browser, dark: boolean) => Page }>;
