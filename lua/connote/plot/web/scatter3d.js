// Points in three dimensions, with the axes' poles named at their ends.
"use strict";
{
  // Both of Plotly's bundles call themselves Plotly; the 3D one has just loaded.
  const library = (connote.plotly.solid = window.Plotly);
  const { text, axisTitle, placed, hover, series, marker, symbolKeys, ink, muted, rule } =
    connote.plotly;
  const AXES = ["x", "y", "z"];

  // Text drawn by WebGL knows tags but no entities: a space of no width breaks a tag. Another
  // in front keeps a word such as "constructor" from the prototype of Plotly's cache of glyphs.
  const sceneText = (value) => `\u200b${connote.format(value).replaceAll("<", "<\u200b")}`;

  // An axis with poles reaches equally far to either side of 0.
  function range({ options }, name, rows) {
    if (options[`${name}_range`]) return [...options[`${name}_range`]];
    const [low, high] = rows.length
      ? connote.extent(rows.map((row) => row[options[name]]))
      : [0, 0];
    const reach = 1.15 * Math.max(-low, high) || 1;
    const margin = 0.08 * (high - low) || 1;
    return options[`${name}_poles`] ? [-reach, reach] : [low - margin, high + margin];
  }

  function addPoles(name, poles, { traces, layout: { scene } }) {
    // The line passes through 0 on the other axes, or their middle if 0 is out of range.
    const crossing = ([low, high]) => (low < 0 && high > 0 ? 0 : (low + high) / 2);
    const centre = Object.fromEntries(
      AXES.map((axis) => [axis, crossing(scene[`${axis}axis`].range)]),
    );
    const ends = scene[`${name}axis`].range.map((end) => ({ ...centre, [name]: end }));
    const [x, y, z] = AXES.map((axis) => ends.map((end) => end[axis]));
    traces.push({
      type: "scatter3d",
      x,
      y,
      z,
      mode: "lines",
      line: { color: muted, width: 2 },
      hoverinfo: "skip",
      showlegend: false,
    });
    ends.forEach((end, i) =>
      scene.annotations.push({
        ...end,
        text: `<b>${text(poles[i])}</b>`,
        showarrow: false,
        font: { size: 13 },
        bgcolor: "rgba(255,255,255,0.8)",
      }),
    );
  }

  function points(view, { rows, color, trace }) {
    const { options } = view;
    const [x, y, z] = AXES.map((name) => rows.map((row) => row[options[name]]));
    return {
      ...trace,
      type: "scatter3d",
      x,
      y,
      z,
      mode: options.label ? "markers+text" : "markers",
      marker: marker(view, rows, color, 4),
      text: options.label && rows.map((row) => sceneText(row[options.label])),
      textfont: { size: view.width < 500 ? 9 : 11, color: view.shaded ? ink : color },
      hovertext: rows.map((row) => hover(view, row)),
      hoverinfo: "text",
    };
  }

  function scatter3d(view) {
    const rows = placed(view, AXES);
    const height = view.options.height ?? Math.min(680, Math.max(440, 0.85 * view.width));
    const distance = view.width < 500 ? 1.35 : 1.05;
    const eye = { x: 0.75 * distance, y: -1.6 * distance, z: 0.6 * distance };
    // With one `uirevision`, the camera and the hidden groups outlast a redrawing.
    const scene = {
      aspectmode: "cube",
      camera: { eye, center: { x: 0, y: 0, z: -0.1 } },
      annotations: [],
    };
    const layout = {
      ...connote.plotly.shade(view),
      scene,
      height,
      uirevision: 1,
      margin: { l: 0, r: 0, t: 30, b: 0 },
    };
    const figure = { layout, traces: series(view, rows).map((group) => points(view, group)) };
    for (const name of AXES) {
      scene[`${name}axis`] = {
        title: { text: sceneText(axisTitle(view, name)), font: { size: 12, color: muted } },
        range: range(view, name, rows),
        tickfont: { size: 10, color: muted },
        gridcolor: rule,
        nticks: 5,
        zeroline: false,
        showspikes: false,
      };
    }
    for (const name of AXES) {
      if (view.options[`${name}_poles`]) addPoles(name, view.options[`${name}_poles`], figure);
    }
    figure.traces.push(...symbolKeys(view, { type: "scatter3d", x: [null], y: [null], z: [null] }));
    return figure;
  }

  Object.assign(connote.plotly, { scatter3d, sceneText });
  connote.kind("scatter3d", connote.plotly.kind(library, "png", scatter3d));
}
