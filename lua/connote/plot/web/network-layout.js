// Places a network's nodes in a box so that their labels stay apart. Cytoscape's own force layout
// draws random numbers and ignores the box; this one gives the same picture every time.
"use strict";

{
  const STEPS = 150;
  const GAP = 4;

  // The length of the shortest path between each two nodes. An edge is longer the more edges its
  // ends have, which opens up the dense parts and keeps a leaf beside its one neighbour.
  function distances(count, links) {
    const degrees = new Array(count).fill(0);
    for (const link of links) for (const end of link) degrees[end]++;
    const table = Array.from({ length: count }, () => new Float64Array(count).fill(Infinity));
    for (const [a, b] of links)
      table[a][b] = table[b][a] = Math.sqrt(Math.min(degrees[a], degrees[b]));
    for (let via = 0; via < count; via++)
      for (const row of table)
        for (let to = 0; to < count; to++) row[to] = Math.min(row[to], row[via] + table[via][to]);
    const longest = Math.max(1, ...table.map((row) => connote.extent([...row])[1]));
    return table.map((row) => row.map((length) => Math.min(length, longest)));
  }

  // Stress majorisation (Gansner, Koren and North 2004), from a sunflower's spiral.
  function relax(nodes, wanted) {
    nodes.forEach((node, i) => {
      node.x = Math.sqrt(i + 1) * Math.cos(i * 2.4);
      node.y = Math.sqrt(i + 1) * Math.sin(i * 2.4);
    });
    for (let step = 0; step < STEPS && nodes.length > 1; step++)
      nodes.forEach((node, i) => {
        let [x, y, total] = [0, 0, 0];
        nodes.forEach((other, j) => {
          if (i === j) return;
          const [dx, dy] = [node.x - other.x, node.y - other.y];
          const stretch = wanted[i][j] / (Math.sqrt(dx * dx + dy * dy) || 1);
          const weight = 1 / wanted[i][j] ** 2;
          x += weight * (other.x + stretch * dx);
          y += weight * (other.y + stretch * dy);
          total += weight;
        });
        [node.x, node.y] = [x / total, y / total];
      });
  }

  function stretch(nodes, axis, side, room) {
    const [low, high] = connote.extent(nodes.map((node) => node[axis]));
    for (const node of nodes) {
      const share = high > low ? (node[axis] - low) / (high - low) : 0.5;
      node[axis] = node[side] / 2 + share * (room - node[side]);
    }
  }

  // Moves each node in turn to the nearest place in the box that no earlier one covers.
  function separate(nodes, width, height) {
    const placed = [];
    const free = (node, x, y) =>
      Math.abs(x - width / 2) <= Math.max(0, width - node.width) / 2 + 0.5 &&
      Math.abs(y - height / 2) <= (height - node.height) / 2 + 0.5 &&
      placed.every(
        (other) =>
          Math.abs(x - other.x) >= (node.width + other.width) / 2 + GAP ||
          Math.abs(y - other.y) >= (node.height + other.height) / 2 + GAP,
      );
    for (const node of nodes) {
      for (let turn = 0, reach = 0; reach < width + height; reach = 3 * Math.sqrt(++turn)) {
        const [x, y] = [
          node.x + reach * Math.cos(turn * 2.4),
          node.y + reach * Math.sin(turn * 2.4),
        ];
        if (!free(node, x, y)) continue;
        Object.assign(node, { x, y });
        break;
      }
      placed.push(node);
    }
  }

  // Gives each node, which has a width and a height, the x and y of its middle. `links` are pairs
  // of places in `nodes`.
  connote.placeNetwork = (nodes, links, width, height) => {
    relax(nodes, distances(nodes.length, links));
    stretch(nodes, "x", "width", width);
    stretch(nodes, "y", "height", height);
    separate(nodes, width, height);
  };
}
