// Keeps the second click of a double-click from hitting the wrong target. A click on a button can change the layout. If
// that puts another button or the board under the pointer, the second click is ignored.

/** Two clicks form a double-click only if they are less than this many milliseconds apart. */
const SOON_MS = 500;
/** Two clicks form a double-click only if they are less than this many pixels apart. */
const NEAR = 6;

/**
 * The latest click, if it was on a button.
 * @type {{button: Element, label: string | null, event: MouseEvent} | null}
 */
let pressed = null;

addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && pressed && (button !== pressed.button || button.textContent !== pressed.label)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      pressed = button && { button, label: button.textContent, event };
    }
  },
  { capture: true },
);

/**
 * Whether a pointer event is the second half of a double-click whose first click was on a button.
 * @param {PointerEvent} event
 */
export function repeatsPress({ timeStamp, clientX, clientY }) {
  if (!pressed) return false;
  const first = pressed.event;
  return timeStamp - first.timeStamp < SOON_MS && Math.hypot(clientX - first.clientX, clientY - first.clientY) < NEAR;
}
