{# Sorting and filtering a table of classes. Only the rows that are shown are ever made. #}
function setUpTable(root, part, classes) {
  const FIRST_ROWS = 25;
  const table = part.querySelector("table"), headings = [...table.tHead.rows[0].cells];
  const body = table.appendChild(element("tbody", { "data-by-script": "true" }));
  const filter = part.querySelector("[data-filter]");
  const pager = part.querySelector(".rg-pager"), [status, more] = pager.children;
  const format = new Intl.NumberFormat(root.lang).format;
  const fold = (text) => text.normalize().toLowerCase();
  const everyPosition = [...classes.labels.keys()];
  let ordered = everyPosition, limit = FIRST_ROWS, names;

  function row(position) {
    const cells = headings.slice(1).map(({ dataset: { key } }) => {
      const [text, note, kind] = [key, `${key}:note`, `${key}:kind`].map((name) => classes.text(name, position));
      return element("td", { class: text === "–" ? "rg-reason" : kind }, text, ...(note ? [" ", element("small", {}, note)] : []));
    });
    return element("tr", {}, element("th", { scope: "row" }, classes.nameOf(classes.labels[position])), ...cells);
  }

  {# A whole name comes first, and then those that start with the text. #}
  function matching(wanted) {
    if (!wanted) return ordered;
    names ??= classes.labels.map((label) => fold(classes.fullName(label)));
    const closeness = (position) => (names[position] === wanted) + names[position].startsWith(wanted);
    return ordered.filter((position) => names[position].includes(wanted)).sort((a, b) => closeness(b) - closeness(a));
  }

  function show() {
    const wanted = fold(filter.value.trim()), found = matching(wanted), shown = found.slice(0, limit);
    body.replaceChildren();
    for (const position of shown) body.append(row(position));
    const counts = { shown: shown.length, matching: found.length, total: everyPosition.length };
    status.textContent = status.dataset[wanted ? "some" : "all"].replace(/{(\w+)}/g, (_, name) => format(counts[name]));
    more.hidden = shown.length === found.length;
    pager.hidden = !wanted && more.hidden;
  }

  function numberIn(text) {
    const [whole, fraction] = text.replaceAll("−", "-").split(root.dataset.decimal);
    return parseFloat(whole.replace(/[^\de+-]/g, "") + (fraction ? "." + fraction : ""));
  }

  function sortBy(heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const values = classes.columns[heading.dataset.key]?.map(numberIn) ?? everyPosition;
    {# Undefined values go last either way. #}
    ordered = [...everyPosition].sort((a, b) => isNaN(values[a]) - isNaN(values[b]) || sign * (values[a] - values[b]) || 0);
  }

  for (const heading of headings) {
    const button = element("button", { type: "button", "aria-label": `${table.dataset.sortLabel}: ${heading.textContent}` });
    button.addEventListener("click", () => { sortBy(heading); show(); });
    heading.append(button);
    if (heading.dataset.key === part.dataset.sortedBy) sortBy(heading);
  }
  filter.addEventListener("input", () => { limit = FIRST_ROWS; show(); });
  more.addEventListener("click", () => { limit *= 4; show(); });
  for (const box of part.querySelectorAll("[data-shows]")) {
    box.addEventListener("change", () => table.classList.toggle(box.dataset.shows, box.checked));
  }
  show();
}
