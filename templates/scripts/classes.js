{# Looking things up in the data that render/class_data.py writes. A position is a place among the classes. #}
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function unpack(text) {
  const packed = atob(text), bytes = new Uint8Array(packed.length);
  for (let place = 0; place < packed.length; place++) bytes[place] = packed.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function classesIn(root, data) {
  const positions = new Map(data.labels.map((label, position) => [label, position]));
  const fullName = (label) => data.fullNames[label] ?? data.names[label];
  const canBeOpened = root.querySelector(`[id="${root.id}-positive"]`) !== null;
  const isOneOfSeveral = () => document.querySelectorAll(".reportgen").length > 1;
  const addressOf = (label) => "#class=" + encodeURIComponent(fullName(label)) + (isOneOfSeveral() ? `&in=${root.id}` : "");

  function text(key, position) {
    const label = data.labels[position], [name, part] = key.split(":");
    if (key === "label") return data.names[label];
    if (key === "full_name") return data.fullNames[label] ?? "";
    return (part === "rest" ? data.partners[name].rest : data.columns[key])?.[position] ?? "";
  }

  function linked(name, label) {
    if (!canBeOpened || !positions.has(label)) return name;
    return element("a", { href: addressOf(label), "data-opens": String(label) }, name);
  }

  function nameOf(label) {
    if (label < 0) return data.noLabel;
    return linked(element("bdi", { class: "rg-label", title: data.fullNames[label] }, data.names[label]), label);
  }

  const positionNamed = (name) => data.labels.findIndex((label) => fullName(label) === name);
  return { ...data, positions, fullName, addressOf, text, linked, nameOf, positionNamed };
}
