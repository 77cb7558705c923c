// Every page works without this. It adds keyboard shortcuts, and loads pages in place so that lists keep their position.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const currentRow = () => one(".row a[aria-current]");
const selection = () => all(".row input:checked");

let loading = null;
let refresh;

function load(url, options = {}) {
  clearTimeout(refresh);
  document.body.classList.add("loading");
  const mine = (loading ?? Promise.resolve())
    .then(() => show(url, options))
    .catch(() => complain("The console cannot be reached. Nothing that you wrote here is lost."))
    .finally(() => {
      if (loading !== mine) return;
      loading = null;
      document.body.classList.remove("loading");
      watchProgress();
    });
  loading = mine;
}

async function show(url, { body, paneOnly, isHistory, undoBack }) {
  const response = await fetch(url, body && { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A refusal leaves the page as it is, with all that was typed into it.
  if (!response.ok && (body || response.status !== 401)) return complain(one("#problem", page).textContent);
  if (!one("#news", page)) return location.assign(response.url);

  const address = new URL(response.url);
  address.hash = new URL(url, location).hash;
  if (!isHistory && (!body || response.redirected)) {
    const replaces = paneOnly && one(".list").checkVisibility() && one(".pane").checkVisibility();
    history[replaces ? "replaceState" : "pushState"](null, "", address);
  }
  if (paneOnly) {
    one(".pane").replaceWith(one(".pane", page));
    one("#main").className = one("#main", page).className;
    currentRow()?.removeAttribute("aria-current");
    paneOnly.setAttribute("aria-current", "true");
  } else {
    replaceApp(page, body || isHistory);
    one("#news").replaceChildren(...one("#news", page).children);
    if (undoBack) one("#news [name=back]")?.setAttribute("value", undoBack);
  }
  if (address.hash) one(address.hash)?.scrollIntoView();
}

function replaceApp(page, keepsPlace) {
  const places = keepsPlace && document.title === page.title ? [".rows", ".sheet"] : [];
  const scrolled = places.map((selector) => [selector, one(selector)?.scrollTop]);
  const { name, tagName } = document.activeElement;
  document.title = page.title;
  one("#app").replaceWith(one("#app", page));
  for (const [selector, top] of scrolled) one(selector)?.scrollTo(0, top);
  one("nav [aria-current=page]").scrollIntoView({ inline: "center", block: "nearest" });
  const filter = tagName === "SELECT" && one(`[data-instant] [name=${name}]`);
  (filter || one("[autofocus]") || currentRow() || one("#main")).focus({ preventScroll: true });
  currentRow()?.scrollIntoView({ block: "nearest" });
}

function complain(text) {
  one("#news").replaceChildren(Object.assign(document.createElement("p"), { className: "toast bad", textContent: text }));
}

function watchProgress() {
  if (one("[data-refresh]")) refresh = setTimeout(() => load(location.href, { isHistory: true }), 700);
}

function showSelection() {
  const groups = new Set(selection().map((box) => box.dataset.group));
  for (const button of all("#bulk [data-group]")) button.hidden = groups.size !== 1 || !groups.has(button.dataset.group);
  one("#selected")?.replaceChildren(`${selection().length} selected`);
}

function select(boxes, checked) {
  for (const box of boxes) box.checked = checked;
  showSelection();
}

function move(step) {
  const rows = all(".row a");
  const row = rows[rows.indexOf(currentRow()) + step];
  row?.focus();
  (row ?? (step > 0 ? one(".rows .more a") : null))?.click();
}

function press(key) {
  // What is typed ahead applies to the page that is on its way.
  if (loading) return void loading.then(() => press(key));
  const box = currentRow()?.previousElementSibling;
  if (key === "j" || key === "k") return move(key === "j" ? 1 : -1);
  if (key === "x" && box) return select([box], !box.checked);
  if (key === "a" && box) return select(all(`.row input[data-group="${box.dataset.group}"]`), true);

  const isAvailable = (each) => each.checkVisibility() && !(selection().length && each.closest(".pane"));
  const target = all("[data-key]").find((each) => each.dataset.key === key && isAvailable(each));
  if (target?.matches("input")) target.select();
  else if (target?.matches("summary")) {
    target.parentElement.open = true;
    one("textarea", target.parentElement).focus();
  } else target?.click();
}

let prefix = "";
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && isTyping) {
    event.preventDefault();
    target.form.requestSubmit(one("button", target.form));
  } else if (key === "Escape") {
    if (isTyping) (currentRow() ?? one("#main")).focus();
    else select(selection(), false);
  } else if (key === " " && target.matches(".row a")) {
    event.preventDefault();
    one(".pane").scrollBy(0, (event.shiftKey ? -0.7 : 0.7) * one(".pane").clientHeight);
  } else if (!isTyping && /^[a-z/?]$/.test(key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    // A key that is held down may move through the list, but must not decide items that nobody has read.
    if (event.repeat && (loading || !"jk".includes(key))) return;
    if (key !== "g") press(prefix + key);
    prefix = key === "g" ? "g " : "";
  }
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.getAttribute("href").startsWith("#")) one(link.hash).focus();
  else load(link.href, { paneOnly: link.matches(".row a") && link });
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("download" in form.dataset) return;
  event.preventDefault();
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form, submitter);
  if (form.method === "get") load(`${action}?${new URLSearchParams([...data].filter(([, value]) => value))}`);
  else if (!loading) load(action, { body: data, undoBack: form.dataset.undoBack });
});

addEventListener("change", ({ target }) => {
  if (target.matches(".row input")) showSelection();
  if (target.matches("[data-instant] select")) target.form.requestSubmit();
});

addEventListener("popstate", () => load(location.href, { isHistory: true }));
currentRow()?.scrollIntoView({ block: "nearest" });
one("nav [aria-current=page]").scrollIntoView({ inline: "center", block: "nearest" });
watchProgress();
