{# Conveniences only. Every figure is already in the page, and nothing here computes one. #}
(() => {
  const PAGE = 25;
  {# A cell holds its value, then perhaps its interval or the reason why it is undefined. #}
  const valueOf = (cell) => cell.firstChild.textContent.trim();

  function setUpTable(root, table, rows) {
    const pager = root.querySelector(".rg-pager");
    const status = pager.querySelector("[data-status]");
    const more = pager.querySelector("button");
    const filter = root.querySelector("[data-filter]");
    const fold = (text) => text.normalize().toLowerCase();
    const labels = new Map(rows.map((row) => [row, fold(row.cells[0].textContent)]));
    const format = new Intl.NumberFormat(root.lang).format;
    let ordered = rows, shown = [], limit = PAGE;

    function show() {
      const wanted = fold(filter.value.trim());
      const matching = ordered.filter((row) => labels.get(row).includes(wanted));
      for (const row of shown) row.classList.remove("rg-shown");
      shown = matching.slice(0, limit);
      for (const row of shown) row.classList.add("rg-shown");
      status.textContent = status.dataset.status.replace("{shown}", format(shown.length)).replace("{total}", format(rows.length));
      more.hidden = shown.length === matching.length;
      pager.hidden = shown.length === rows.length;
    }

    function numberIn(cell) {
      const [whole, fraction] = valueOf(cell).replaceAll("−", "-").split(root.dataset.decimal);
      return parseFloat(whole.replace(/[^\de+-]/g, "") + (fraction ? "." + fraction : ""));
    }

    function sortBy(heading) {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = rows.map((row, place) => [heading.cellIndex ? numberIn(row.cells[heading.cellIndex]) : place, row]);
      {# Undefined values go last either way. #}
      ordered = keyed.sort(([a], [b]) => isNaN(a) - isNaN(b) || sign * (a - b) || 0).map(([, row]) => row);
      const body = document.createElement("tbody");
      table.tBodies[0].replaceChildren();
      for (const row of ordered) body.append(row);
      table.tBodies[0].replaceWith(body);
      show();
    }

    for (const heading of table.tHead.rows[0].cells) {
      const button = document.createElement("button");
      button.type = "button";
      button.setAttribute("aria-label", `${table.dataset.sortLabel}: ${heading.textContent}`);
      button.addEventListener("click", () => sortBy(heading));
      heading.append(button);
    }
    filter.addEventListener("input", () => { limit = PAGE; show(); });
    for (const box of root.querySelectorAll("[data-shows]")) {
      const apply = () => table.classList.toggle(box.dataset.shows, box.checked);
      box.addEventListener("change", apply);
      {# A browser ticks a box again after Back, and sends no event. #}
      addEventListener("pageshow", apply);
    }
    more.addEventListener("click", () => { limit *= 4; show(); });
    show();
  }

  function fillPanel(template, table, row) {
    const values = new Map();
    for (const heading of table.tHead.rows[0].cells) {
      const cell = row.cells[heading.cellIndex];
      values.set(heading.dataset.key, valueOf(cell));
      values.set(`${heading.dataset.key}:note`, cell.querySelector("small")?.textContent);
    }
    const sums = row.dataset.sums.split("|");
    table.dataset.sums.split("|").forEach((name, place) => values.set(name, sums[place]));
    const panel = template.content.firstElementChild.cloneNode(true);
    for (const slot of panel.querySelectorAll("[data-slot]")) slot.textContent = values.get(slot.dataset.slot);
    for (const choice of panel.querySelectorAll("[data-if]")) {
      choice.children[values.get(choice.dataset.if) === choice.dataset.is ? 1 : 0].remove();
    }
    return panel;
  }

  function setUpSwitch(root, table, rows) {
    const select = root.querySelector("[data-switch]");
    if (!select) return;
    const panels = root.querySelector(".rg-panels");
    const options = document.createDocumentFragment();
    rows.forEach((row, place) => options.append(new Option(row.cells[0].textContent, place)));
    select.append(options);
    select.value = panels.firstElementChild.dataset.position;

    function show() {
      let chosen = panels.querySelector(`[data-position="${select.value}"]`);
      if (!chosen) {
        chosen = panels.appendChild(fillPanel(root.querySelector("template"), table, rows[select.value]));
        chosen.dataset.position = select.value;
      }
      for (const panel of panels.children) panel.open = panel === chosen;
    }
    select.addEventListener("change", show);
    show();
  }

  function setUpCopy(root) {
    const button = root.querySelector("[data-copy]"), text = root.querySelector("pre");
    button.addEventListener("click", () => {
      {# Selected first, so that it can be copied by hand where the clipboard is out of reach. #}
      getSelection().selectAllChildren(text);
      navigator.clipboard?.writeText(text.textContent).then(() => { button.textContent = button.dataset.done; }, () => {});
    });
  }

  function setUpThresholds(root) {
    const picker = root.querySelector(".rg-picker");
    if (!picker) return;
    const slider = picker.querySelector("[type=range]"), outOfReach = picker.querySelector("[data-out-of-reach]");
    const needs = picker.querySelectorAll("[data-need]"), [recall, precision] = needs;
    const steps = [...root.querySelectorAll("[data-reaches]")];

    function show() {
      const step = steps[slider.value];
      for (const slot of picker.querySelectorAll("[data-cell]")) {
        slot.textContent = step.cells[slot.dataset.cell]?.textContent ?? step.dataset.cleared;
      }
      slider.setAttribute("aria-valuetext", step.cells[0].textContent);
    }

    function meetsTheNeeds(step) {
      const [itsRecall, itsPrecision] = step.dataset.reaches.split(" ").map(Number);
      return itsRecall >= Number(recall.value) && itsPrecision >= Number(precision.value);
    }

    for (const need of needs) {
      need.addEventListener("input", () => {
        {# The highest threshold that has the recall raises the fewest alarms; the lowest that has the precision misses least. #}
        const found = recall.value ? steps.findLastIndex(meetsTheNeeds) : steps.findIndex(meetsTheNeeds);
        outOfReach.hidden = found >= 0;
        if (found >= 0 && (recall.value || precision.value)) slider.value = found;
        show();
      });
    }
    slider.addEventListener("input", () => {
      recall.value = precision.value = "";
      outOfReach.hidden = true;
      show();
    });
    addEventListener("pageshow", show);
    show();
  }

  function setUp(root) {
    for (const control of root.querySelectorAll("[data-needs-script]")) control.hidden = false;
    for (const note of root.querySelectorAll("[data-without-script]")) note.hidden = true;
    const table = root.querySelector(".rg-classes"), rows = [...table.tBodies[0].rows];
    setUpTable(root, table, rows);
    setUpSwitch(root, table, rows);
    setUpCopy(root);
    setUpThresholds(root);
  }

  {# A notebook can show one report twice, so the id alone does not find this copy. #}
  for (const root of document.querySelectorAll('[id="{{ id }}"]:not([data-script])')) {
    root.dataset.script = "";
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => setUp(root));
    else setUp(root);
  }
})();
