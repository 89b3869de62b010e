// Conveniences only: every page works without them.

const openMenu = () => document.querySelector("details.menu[open]");

function step(stops, by) {
  const row = document.activeElement.closest(".inbox > li");
  const at = stops.indexOf(row?.querySelector("a.name") ?? document.activeElement);
  const next = stops[Math.min(Math.max(at + by, 0), stops.length - 1)];
  next?.focus();
  next?.closest(".inbox > li")?.scrollIntoView({ block: "start" });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const menu = openMenu();
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) {
    target.form.requestSubmit();
  } else if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (target.matches("input, textarea, select")) {
    return;
  } else if (menu && (key === "ArrowDown" || key === "ArrowUp")) {
    step([...menu.querySelectorAll("a")], key === "ArrowDown" ? 1 : -1);
  } else if (key === "j" || key === "k") {
    step([...document.querySelectorAll("a.name")], key === "j" ? 1 : -1);
  } else if (key === "/") {
    document.querySelector("input[type=search]")?.focus();
  } else {
    return;
  }
  event.preventDefault();
});

// On a phone the pages are one line that scrolls, and the current one must be in view.
const current = document.querySelector(".side [aria-current]");
if (current) current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 2;

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const menu = openMenu();
    // Safari gives a clicked link's focus to the nearest ancestor that takes it.
    if (menu && !menu.contains(target) && (type === "click" || target.id !== "main")) {
      menu.open = false;
    }
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copies);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // There is no clipboard on plain HTTP.
      getSelection().selectAllChildren(source);
      button.textContent = "Selected";
    }
  });
}
