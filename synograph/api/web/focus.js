// Keeps the keyboard's place while a view is drawn anew.

const CONTROLS = "a, button, input, select, textarea";
const PLACES = ".card, .heading";

const main = document.getElementById("view");
const name = (control) => [control.tagName, control.ariaLabel ?? control.textContent, control.closest("tr")?.cells[0].textContent].join();

/** Gives a function that puts the focus back: on the same control, or else on the card that had it. */
export function noteFocus() {
  const focused = document.activeElement;
  const [known, place] = [name(focused), [...main.querySelectorAll(PLACES)].indexOf(focused.closest(PLACES))];
  return () => {
    if (document.activeElement !== document.body) return; // it is still there, or has been moved on purpose
    // Never the next row's button, which a second Enter would press.
    const same = [...main.querySelectorAll(CONTROLS)].find((each) => name(each) === known);
    const target = same ?? Object.assign(main.querySelectorAll(PLACES)[place] ?? main, { tabIndex: -1 });
    target.focus({ preventScroll: true });
  };
}
