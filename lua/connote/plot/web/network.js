// The network: nodes that can be dragged, and whose edges stand out when they are pointed at.
"use strict";

{
  const { element } = connote;
  const FONT = "Helvetica Neue, Helvetica, Arial, sans-serif";
  const [TEXT, LINE, MARGIN] = [12, 15, 6];
  const FILLED = 0.33; // of the box, by nodes and their labels

  const STYLE = [
    {
      selector: "node",
      style: {
        label: "data(label)",
        width: "data(diameter)",
        height: "data(diameter)",
        "background-color": "data(color)",
        color: "data(ink)",
        "font-family": FONT,
        "font-size": TEXT,
        "text-valign": "bottom",
        "text-margin-y": 1,
        "text-outline-color": "white",
        "text-outline-width": 2,
      },
    },
    {
      selector: "edge",
      style: { width: "data(width)", "line-color": "data(color)", opacity: "data(opacity)" },
    },
    { selector: ".faded", style: { opacity: 0.12 } },
    { selector: "edge.faded", style: { opacity: 0.03 } },
    { selector: "edge.lit", style: { opacity: 0.9 } },
  ];

  const ruler = element("canvas").getContext("2d");
  ruler.font = `${TEXT}px ${FONT}`;

  function nodesOf(view) {
    const { id, label = id, color, size } = view.options;
    const rows = [...connote.groups(view.rows, (row) => row[id]).values()].map(([row]) => row);
    return rows.map((row) => {
      const [text, value] = [connote.format(row[label]), row[size] ?? null];
      const diameter = value === null ? 9 : Math.max(4, 32 * (value / view.largest));
      const group = view.levels.indexOf(row[color]);
      const paint = connote.palette[Math.max(0, group) % connote.palette.length];
      return {
        key: row[id],
        data: { label: text, diameter, color: paint, ink: group > 0 ? paint : "#1d2329", value },
        width: Math.max(diameter, ruler.measureText(text).width),
        height: diameter + LINE,
      };
    });
  }

  // The edges between the nodes on show. One between two colours takes its second end's.
  function edgesOf(view, nodes) {
    const places = new Map(nodes.map((node, i) => [node.key, i]));
    const shown = view
      .pick(view.options.edges)
      .filter(({ from, to }) => from !== to && places.has(from) && places.has(to));
    const faint = Math.max(0.12, Math.min(0.6, nodes.length / shown.length));
    return shown.map(({ from, to, weight = null }) => {
      const [source, target] = [places.get(from), places.get(to)];
      const { color } = nodes[target].data;
      const across = color !== nodes[source].data.color;
      const width = weight === null ? 1 : Math.max(0.5, (2 * weight) / view.heaviest);
      const look = across ? { color, opacity: 0.55 } : { color: "#8a949e", opacity: faint };
      return { source, target, weight, width, ...look };
    });
  }

  function describe(view, node) {
    const named = (each, value) =>
      each.data("label") + (value === null ? "" : ` (${connote.format(value, 2)})`);
    const edges = node.connectedEdges().sort((a, b) => b.data("weight") - a.data("weight"));
    const others = edges.map((edge) => named(edge.connectedNodes().not(node), edge.data("weight")));
    const more = others.length > 8 ? ` and ${others.length - 8} more` : "";
    view.readout.textContent = `${node.data("label")}: ${others.slice(0, 8).join(", ")}${more}`;
  }

  function highlight(view, node) {
    view.network.elements().removeClass("faded lit");
    view.readout.textContent = "Point at a node, or tap it, for its edges. Drag to move it.";
    if (!node) return;
    view.network.elements().not(node.closedNeighborhood()).addClass("faded");
    node.connectedEdges().addClass("lit");
    describe(view, node);
  }

  function addSteps(view) {
    const menu = view.controls.querySelector("select");
    for (const [text, by] of menu?.length > 1 ? Object.entries({ Previous: -1, Next: 1 }) : []) {
      const onclick = () => {
        menu.selectedIndex = (menu.selectedIndex + by + menu.length) % menu.length;
        menu.onchange();
      };
      view.controls.append(element("button", { onclick }, text));
    }
  }

  function addLegend(view) {
    view.levels.forEach((level, i) => {
      const dot = element("span", {}, "● ");
      dot.style.color = connote.palette[i % connote.palette.length];
      view.controls.append(element("span", {}, dot, connote.format(level)));
    });
  }

  connote.kind("network", {
    format: "png",
    image: (view) => view.network.png({ bg: "white", scale: 3 }),

    start(view) {
      const { color, size, edges } = view.options;
      view.levels = color ? connote.levels(view.all, color) : [];
      view.largest = Math.max(1, connote.extent(view.all.map((row) => row[size]))[1]);
      view.heaviest = Math.max(1, connote.extent(edges.map((edge) => edge.weight))[1]);
      // Cytoscape remembers where it is, and misses it when the page above grows or shrinks.
      view.canvas = element("div", { onpointerenter: () => view.network?.resize() });
      view.readout = element("div", { className: "readout" });
      view.readout.style.cssText = "min-height: 3em; color: var(--muted)";
      view.element.append(view.canvas, view.readout);
      addSteps(view);
      addLegend(view);
    },

    draw(view) {
      const nodes = nodesOf(view);
      const edges = edgesOf(view, nodes);
      const area = nodes.reduce((sum, node) => sum + node.width * node.height, 0) / FILLED;
      const width = Math.min(view.width - 2 * MARGIN, Math.max(420, 2 * Math.sqrt(area)));
      const height = (view.options.height ?? Math.max(300, area / width)) - 2 * MARGIN;
      const links = edges.map((edge) => [edge.source, edge.target]);
      connote.placeNetwork(nodes, links, width, height);
      view.network?.destroy();
      view.canvas.style.height = `${Math.ceil(height) + 2 * MARGIN}px`;
      view.network = cytoscape({
        container: view.canvas,
        style: STYLE,
        layout: { name: "preset", fit: false },
        pan: { x: (view.width - width) / 2, y: MARGIN },
        // Everything fits, so the wheel and a swipe are left to scroll the page.
        userZoomingEnabled: false,
        userPanningEnabled: false,
        boxSelectionEnabled: false,
        autounselectify: true,
        elements: {
          nodes: nodes.map(({ data, x, y }, i) => ({
            data: { ...data, id: `${i}` },
            position: { x, y: y - LINE / 2 },
          })),
          edges: edges.map((edge, i) => ({
            data: { ...edge, id: `e${i}`, source: `${edge.source}`, target: `${edge.target}` },
          })),
        },
      });
      view.network.on("mouseover tap", "node", (event) => highlight(view, event.target));
      view.network.on("mouseout", "node", () => highlight(view));
      view.network.on("tap", (event) => event.target === view.network && highlight(view));
      highlight(view);
    },
  });
}
