// By keyboard too, one pop-up is open at a time, and Escape closes it.

const OPEN = "details.popup[open]";

addEventListener("keydown", ({ key }) => {
  const popup =
    key === "Escape" && !document.querySelector("dialog[open]") && document.querySelector(OPEN);
  if (!popup) return;
  popup.removeAttribute("open");
  popup.querySelector("summary")?.focus();
});

// The focus must not wander behind the backdrop.
addEventListener("focusin", ({ target }) => {
  if (!(target instanceof Element) || target.closest("dialog")) return;
  for (const popup of document.querySelectorAll(OPEN)) {
    if (target.matches(":focus-visible") && !popup.contains(target)) popup.removeAttribute("open");
  }
});

// A pop-up that is opened only to type into.
addEventListener(
  "toggle",
  ({ target }) => {
    const field =
      target instanceof Element && target.matches(OPEN) && target.querySelector(".typing input");
    if (field instanceof HTMLElement) field.focus();
  },
  true,
);
