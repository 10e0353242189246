// Files come in by the picker, by drag and drop, or by paste. They are read here and go nowhere else.

const LARGEST_FILE_BYTES = 400e6;
// The core decodes the rest itself, since a canvas does not give pixels back exactly.
const BROWSER_DECODED = /^image\/(webp|avif|hei[cf]|jxl|tiff)$/;

/** @param {File} file */
async function toPng(file) {
  const bitmap = await createImageBitmap(file);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}

/** @param {File} file */
async function read(file) {
  if (file.size > LARGEST_FILE_BYTES)
    throw new Error(`Cannot read ${file.name}: the page takes files of up to 400 MB.`);
  try {
    const blob = BROWSER_DECODED.test(file.type) ? await toPng(file) : file;
    return { name: file.name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  } catch (cause) {
    throw new Error(`Cannot read ${file.name} in this browser. Save it as a PNG or JPEG and try again.`, { cause });
  }
}

/**
 * @param {import("./page-threads.mjs").Page} page
 * @param {() => void} wake
 * @returns {(key: string, picturesOnly: boolean) => void} opens the file picker
 */
export function acceptFiles(page, wake) {
  const picker = /** @type {HTMLInputElement} */ (document.querySelector("#picker"));
  const dropHint = /** @type {HTMLElement} */ (document.querySelector("#drop"));
  let pickedKey = "";

  /**
   * @param {string} key
   * @param {FileList | null | undefined} files
   */
  async function open(key, files) {
    if (!files?.length) return;
    try {
      page.openFiles(key, await Promise.all([...files].map(read)));
    } catch (error) {
      page.showError(error instanceof Error ? error.message : "There is not enough memory to open that.");
    }
    wake();
  }

  picker.addEventListener("change", () => {
    open(pickedKey, picker.files);
    picker.value = "";
  });
  addEventListener("paste", (event) => open("", event.clipboardData?.files));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dropHint.hidden = false;
  });
  addEventListener("dragleave", () => (dropHint.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    dropHint.hidden = true;
    open("", event.dataTransfer?.files);
  });

  return (key, picturesOnly) => {
    pickedKey = key;
    picker.accept = picturesOnly ? "image/*,.pbm,.pgm,.ppm,.pnm,.pfm" : "";
    picker.click();
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
