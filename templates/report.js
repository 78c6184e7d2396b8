{# Conveniences only. Every figure is already in the page as text, and nothing here computes one. #}
(() => {
  {% for name in ["classes", "tables", "choice", "navigation", "host", "controls"] %}
    {% include "scripts/" ~ name ~ ".js" %}
  {% endfor %}

  async function setUp(root) {
    keepApartFromCopies(root);
    followHostTheme(root);
    const holder = root.querySelector("[data-class-data]");
    const classes = holder && classesIn(root, "packed" in holder.dataset ? await unpack(holder.textContent) : JSON.parse(holder.textContent));
    root.dataset.script = "";
    for (const control of root.querySelectorAll("[data-needs-script]")) control.hidden = false;
    for (const part of root.querySelectorAll("[data-table]")) setUpTable(root, part, classes);
    setUpNavigation(root, classes, classes && setUpChoice(root, classes));
    setUpCopy(root);
    setUpThresholds(root);
    markWhatScrolls(root);
  }

  {# A page can show one report twice, so the id alone does not find this copy. #}
  for (const root of document.querySelectorAll(".{{ id }}:not([data-found])")) {
    root.dataset.found = "";
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => setUp(root));
    else setUp(root);
  }
})();
