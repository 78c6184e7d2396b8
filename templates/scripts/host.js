{# Fitting into whatever page and screen the report finds itself in. #}
function keepApartFromCopies(root) {
  const number = [...document.querySelectorAll(".{{ id }}")].indexOf(root);
  if (document.getElementById(root.id) === root) return;
  let id = `${root.id}-${number}`;
  while (document.getElementById(id)) id += "-";
  for (const part of [root, ...[...root.querySelectorAll("template")].map((template) => template.content)]) {
    for (const target of part.querySelectorAll("[id]")) target.id = target.id.replace("{{ id }}", id);
    for (const link of part.querySelectorAll("a[href^='#{{ id }}']")) link.setAttribute("href", link.getAttribute("href").replace("{{ id }}", id));
  }
  root.id = id;
}

{# Sites mark their themes in many ways, but every dark one has light text. #}
function followHostTheme(root) {
  if (root.dataset.rgTheme !== "auto" || root.classList.contains("rg-page")) return;
  const pixel = document.createElement("canvas").getContext("2d");
  function look() {
    if (!root.isConnected) return;
    {# A canvas gives any notation of a colour back as plain red, green and blue. #}
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = getComputedStyle(root.parentElement ?? document.body).color;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    root.dataset.rgHost = red + green + blue > 3 * 140 ? "dark" : "light";
  }
  const changes = new MutationObserver(look);
  for (let host = root.parentElement; host; host = host.parentElement) changes.observe(host, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", look);
  document.addEventListener("transitionend", (event) => event.target.contains(root) && look());
  look();
}

function markWhatScrolls(root) {
  const words = root.querySelector("[data-sideways]").dataset.sideways + " →";
  for (const part of root.querySelectorAll(".rg-scroll")) {
    const hint = element("span", {}, words), holder = element("p", { class: "rg-sideways", "aria-hidden": "true" }, hint);
    function look() {
      const hidden = part.scrollWidth - part.clientWidth, goesOn = hidden - part.scrollLeft > 2;
      part.toggleAttribute("data-goes-on", goesOn);
      part.toggleAttribute("data-goes-down", part.scrollHeight - part.clientHeight - part.scrollTop > 8);
      hint.style.visibility = goesOn ? "" : "hidden";
      if (hidden <= 2) holder.remove();
      else if (!holder.isConnected) part.before(holder);
    }
    part.addEventListener("scroll", look, { passive: true });
    const sizes = new ResizeObserver(() => requestAnimationFrame(look));
    for (const watched of [part, ...part.children]) sizes.observe(watched);
  }
}
