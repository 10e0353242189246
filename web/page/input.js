// Sends the pointer, the wheel, pinches and shortcuts to the page.

const WHEEL_PIXELS_A_NOTCH = 100;
const ZOOM_A_NOTCH = 1.3;
const NOWHERE = -3e38;

/**
 * @param {HTMLElement} root
 * @param {import("./page-threads.mjs").Page} page
 * @param {() => void} wake
 */
export function forwardInput(root, page, wake) {
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  let isPinching = false;

  /** @param {PointerEvent} event */
  const move = (event) => page.movePointer(event.clientX, event.clientY, event.pointerType === "touch");

  /** @param {PointerEvent} event */
  function pinch(event) {
    const before = pressed.get(event.pointerId);
    const other = [...pressed.values()].find((finger) => finger.pointerId !== event.pointerId);
    if (!before || !other) return;
    /** @param {PointerEvent} finger */
    const spread = (finger) => Math.max(1, Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY));
    page.movePointer((event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2, true);
    page.scroll(0, Math.log(spread(event) / spread(before)) / Math.log(ZOOM_A_NOTCH));
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target instanceof HTMLInputElement) return;
    root.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    isPinching = pressed.size > 1;
    // Letting go elsewhere keeps the first finger of a pinch from clicking.
    if (isPinching) page.movePointer(NOWHERE, NOWHERE, true);
    else move(event);
    page.pressPointer(!isPinching);
    wake();
  });
  root.addEventListener("pointermove", (event) => {
    if (isPinching && pressed.size > 0) pinch(event);
    else move(event);
    if (pressed.has(event.pointerId)) pressed.set(event.pointerId, event);
    wake();
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    root.addEventListener(type, (event) => {
      if (pressed.delete(event.pointerId)) page.pressPointer(false);
      wake();
    });
  }
  root.addEventListener("pointerleave", (event) => {
    page.movePointer(NOWHERE, NOWHERE, event.pointerType === "touch");
    wake();
  });
  root.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_PIXELS_A_NOTCH : 3;
      page.scroll(-event.deltaX / notch, -event.deltaY / notch);
      wake();
    },
    { passive: false },
  );

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    const isPressingButton = event.target instanceof HTMLButtonElement && event.key === " ";
    if (event.defaultPrevented || event.altKey || isTyping || isPressingButton) return;
    const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Control+Shift+" : "Control+") : "";
    if (page.pressKey(prefix + (event.key.length === 1 ? event.key.toLowerCase() : event.key))) event.preventDefault();
    wake();
  });
}
