{# Links within the report, and an address and a history that remember the chosen class and the focus. #}
function setUpNavigation(root, classes, choice) {
  const focusable = () => [...root.querySelectorAll("a[href], select, input, button, summary, [tabindex]:not([tabindex='-1'])")];
  const own = (id) => [...root.querySelectorAll("[id]")].find((target) => target.id === id);

  {# A notebook's address is not ours to change, and in a sandboxed frame it cannot be. #}
  function remember(method, address, focus) {
    if (root.classList.contains("rg-notebook")) return;
    const kept = { position: choice?.position ?? null, focus: focusable().indexOf(focus) };
    try {
      history[method]({ ...history.state, [root.id]: kept }, "", address);
    } catch {}
  }

  function reveal(target) {
    for (let folded = target.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
    for (const marked of root.querySelectorAll(".rg-target")) marked.classList.remove("rg-target");
    target.classList.add("rg-target");
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  function labelUnder(event) {
    const named = event.target.closest("[data-opens], text[data-class]");
    if (named) return named.dataset.opens ?? named.dataset.class;
    const chart = event.target.closest("svg[data-rows]");
    if (!chart) return undefined;
    const rows = chart.dataset.rows.split(" "), [, top, , height] = chart.dataset.plot.split(" ").map(Number);
    const { y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
    return rows[Math.floor(((y - top) / height) * rows.length)];
  }

  root.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const label = choice && labelUnder(event), link = event.target.closest("a[href^='#']");
    const target = own(label ? `${root.id}-positive` : link?.getAttribute("href").slice(1));
    if (!target) return;
    {# A docs site or a notebook may follow links in its own way. #}
    event.preventDefault();
    event.stopPropagation();
    remember("replaceState", undefined, link ?? event.target.closest(".rg-scroll"));
    if (label) choice.show(classes.positions.get(Number(label)));
    remember("pushState", label ? classes.addressOf(Number(label)) : `#${target.id}`);
    reveal(target);
  });

  function namedInAddress() {
    const [, name, report = root.id] = location.hash.match(/^#class=(.*?)(?:&in=(rg[\w-]+))?$/s) ?? [];
    if (report !== root.id) return -1;
    try {
      return name && classes ? classes.positionNamed(decodeURIComponent(name)) : -1;
    } catch {
      return classes.positionNamed(name);
    }
  }

  function restore() {
    const kept = history.state?.[root.id], named = namedInAddress();
    const position = named >= 0 ? named : kept ? kept.position : choice?.position;
    if (choice && position !== choice.position) choice.show(position);
    const panel = own(`${root.id}-positive`);
    if (kept) focusable()[kept.focus]?.focus({ preventScroll: true });
    else if (named >= 0 && panel) reveal(panel);
  }

  if (choice) choice.onPick = () => remember("replaceState", classes.addressOf(classes.labels[choice.position]), document.activeElement);
  {# After the browser's own steps, which would take the focus away again. #}
  for (const kind of ["popstate", "hashchange", "pageshow"]) addEventListener(kind, () => setTimeout(restore));
  restore();
}
