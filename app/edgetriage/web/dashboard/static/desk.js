// Deciding on issues without leaving the page. Only the issue that was acted on is redrawn, and it
// stays in its place, so that no key ever reaches another issue than the one in focus.

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 10_000;
const PREVIEW_PAUSE = 150;
// For each issue, the end of what has been asked of it. A key waits for the choice before it.
const turns = new Map();

const issueOf = (element) => element.closest("[data-issue]");
const isBeingEdited = (issue) => issue.querySelector(".edited, [data-opens][open]") !== null;
const focusOn = (issue) => (issue.matches("li") ? issue.querySelector("a.name") : issue).focus({ preventScroll: true });

function inTurn(id, action) {
  const turn = (turns.get(id) ?? Promise.resolve()).then(action).catch(reportError);
  turns.set(id, turn);
  turn.then(() => turns.get(id) === turn && turns.delete(id));
}

async function load(address, body) {
  const response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { Accept: "text/html" } });
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

function tell(id, message) {
  const alert = Object.assign(document.createElement("li"), { className: "refused", role: "alert", textContent: message });
  document.getElementById(id).querySelector(".choices").append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

// Takes one issue from a fresh page, with the counts and any issues that are not listed yet.
function redraw(id, page) {
  const [old, fresh] = [document, page].map((one) => one.getElementById(id));
  if (!fresh) return false;
  const hadFocus = old.contains(document.activeElement);
  const typed = old.querySelector(".edited textarea")?.value;
  const isSameDraft = old.querySelector("[name=shown]")?.value === fresh.querySelector("[name=shown]")?.value;
  const watched = hadFocus ? null : issueOf(document.activeElement);
  const top = watched?.getBoundingClientRect().top;
  old.replaceWith(fresh);
  if (typed !== undefined && isSameDraft) edit(fresh, typed);
  else if (typed && fresh.querySelector(".draft") && !fresh.querySelector(".unsent")) {
    tell(id, `The draft has changed while you were editing it. You had written: ${typed}`);
  }
  for (const part of document.querySelectorAll("[data-counts]")) {
    part.replaceWith(page.querySelector(`[data-counts="${part.dataset.counts}"]`) ?? "");
  }
  for (const row of page.querySelectorAll(".inbox > li")) {
    if (!document.getElementById(row.id)) document.querySelector(".inbox").append(row);
  }
  if (watched) scrollBy(0, watched.getBoundingClientRect().top - top);
  if (hadFocus) {
    focusOn(fresh);
    if (fresh.matches("li")) fresh.scrollIntoView({ block: "nearest" });
  }
  return true;
}

// Looks again until the issue's job has ended, which carries out what was chosen or refuses it.
const timers = new Map();
function follow(id, pause = FIRST_PAUSE) {
  clearTimeout(timers.get(id));
  if (!document.getElementById(id).matches("[data-queued], [data-updating]")) return;
  const look = async () => {
    const issue = document.getElementById(id);
    const [, page] = await load(issue.dataset.issue).catch(() => []);
    const state = page?.getElementById(id)?.dataset ?? {};
    const hasEnded = ["queued", "updating"].some((flag) => flag in issue.dataset && !(flag in state));
    if (page && hasEnded && !isBeingEdited(issue) && !redraw(id, page)) return;
    follow(id, Math.min(pause * 1.5, LONGEST_PAUSE));
  };
  timers.set(id, setTimeout(() => inTurn(id, look), pause));
}

async function send(issue, address, body) {
  issue.ariaBusy = "true";
  try {
    const [response, page] = await load(address, body);
    if (response.status === 409) redraw(issue.id, (await load(issue.dataset.issue))[1]);
    if (!(response.ok && redraw(issue.id, page))) {
      const signIn = "Nothing was done. Sign in again in another tab, and try once more.";
      tell(issue.id, page.querySelector("#problem")?.textContent ?? signIn);
    }
    follow(issue.id);
  } catch {
    tell(issue.id, "The service did not answer. Reload the page to see whether this was done.");
  } finally {
    issue.ariaBusy = null;
  }
}

const request = (form, button) => [
  button?.getAttribute("formaction") ?? form.getAttribute("action"),
  new URLSearchParams(new FormData(form, button)),
];

document.addEventListener("submit", (event) => {
  const issue = issueOf(event.target);
  if (!issue) return;
  event.preventDefault();
  const [address, body] = request(event.target, event.submitter);
  if (!issue.ariaBusy) inTurn(issue.id, () => send(document.getElementById(issue.id), address, body));
});

function press(id, key, seen) {
  const issue = document.getElementById(id);
  const control = issue.querySelector(`[aria-keyshortcuts="${key}"]`);
  // A key that had to wait must not act on a reply or a draft that has appeared meanwhile.
  if (!control || (key !== "u" && !seen.startsWith(issue.dataset.seen))) return;
  if (control.type === "submit") return send(issue, ...request(control.form, control));
  if (!control.matches("summary")) return control.click();
  openField(control.parentElement);
}

// The field must get the focus, or what is typed next would be taken for keys, and could post.
function openField(fold) {
  fold.open = true;
  fold.querySelector("textarea, input:not([type=hidden])").focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const issue = issueOf(target) ?? document.querySelector("div[data-issue]");
  if (!issue || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Escape" && target.closest("[data-opens]")) {
    target.closest("[data-opens]").open = false;
    focusOn(issue);
  } else if (/^[pxeclnodur1-4]$/.test(key) && !target.matches("input, textarea, select")) {
    const { seen } = issue.dataset;
    // What opens a field cannot wait, or the next letters would be taken for keys.
    if (/[eocr]/.test(key)) press(issue.id, key, seen);
    else inTurn(issue.id, () => press(issue.id, key, seen));
  } else {
    return;
  }
  event.preventDefault();
});

function edit(issue, text) {
  const field = issue.querySelector(".draft textarea");
  field.value = text;
  preview(field);
  return field;
}

function preview(field) {
  const { form } = field;
  const isEdited = field.value !== field.defaultValue;
  form.classList.toggle("edited", isEdited);
  form.querySelector(".primary").textContent = isEdited ? "Post the edit" : "Post";
  clearTimeout(timers.get(form));
  const render = async () => {
    const text = field.value;
    const [response, page] = await load("/preview", new URLSearchParams({ text })).catch(() => []);
    if (text !== field.value) return;
    const isRendered = response?.ok && !response.redirected;
    form.querySelector(".prose").replaceChildren(...(isRendered ? page.body.childNodes : ["There is no preview just now."]));
  };
  timers.set(form, setTimeout(render, PREVIEW_PAUSE));
}

document.addEventListener("input", ({ target }) => target.matches(".draft textarea") && preview(target));
document.addEventListener("reset", ({ target }) => setTimeout(() => preview(target.elements.text)));

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.matches("[data-opens]:not([open]) > summary")) {
    event.preventDefault();
    openField(target.parentElement);
  } else if (target.matches("[data-opens] [type=reset]")) {
    openField(target.closest("details"));
  } else if (target.matches("[data-restores]")) {
    const field = edit(issueOf(target), target.closest("figure").querySelector("pre").textContent);
    openField(field.closest("details"));
  } else if (target.matches("[data-copies-draft]")) {
    const { text, shown } = target.form.elements;
    try {
      await navigator.clipboard.writeText((text ?? shown).value);
      target.textContent = "Copied";
    } catch {
      // There is no clipboard on plain HTTP.
      if (text) text.closest("details").open = true;
      text ? text.select() : getSelection().selectAllChildren(target.form.querySelector(".prose"));
      target.textContent = "Selected";
    }
  }
});

addEventListener("beforeunload", (event) => document.querySelector(".draft.edited") && event.preventDefault());

for (const issue of document.querySelectorAll("[data-queued]")) follow(issue.id);
