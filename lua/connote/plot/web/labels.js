// Puts each point's label on a side where it covers no other, and hides those that find no room.
"use strict";
{
  const SIZE = 11;
  const SIDES = [
    ["top center", 0, -1],
    ["middle right", 1, 0],
    ["middle left", -1, 0],
    ["bottom center", 0, 1],
    ["top right", 1, -1],
    ["top left", -1, -1],
    ["bottom right", 1, 1],
    ["bottom left", -1, 1],
  ];
  // With more points than this, labels may cover markers.
  const MOST_AVOIDED = 1000;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${SIZE}px ${connote.plotly.family}`;

  // A box is its centre, and half its width and height.
  const meet = (a, b) => Math.abs(a.x - b.x) < a.w + b.w && Math.abs(a.y - b.y) < a.h + b.h;

  function markers(trace, xaxis, yaxis) {
    return trace.x.map((x, i) => {
      const radius = (trace.marker.size[i] ?? trace.marker.size) / 2;
      return { x: xaxis.d2p(x), y: yaxis.d2p(trace.y[i]), w: radius, h: radius };
    });
  }

  // The side for one label, whose box then joins `taken`.
  function findSide(label, point, taken, inside) {
    const w = ruler.measureText(label).width / 2 + 1;
    const h = SIZE / 2;
    for (const [side, across, down] of SIDES) {
      const box = {
        x: point.x + across * (w + point.w + 1),
        y: point.y + down * (h + point.h + 2),
        w,
        h,
      };
      if (inside(box) && !taken.some((other) => meet(box, other))) {
        taken.push(box);
        return side;
      }
    }
  }

  function placeInPanel(traces, xaxis, yaxis) {
    const inside = ({ x, y, w, h }) =>
      x >= w && x + w <= xaxis._length && y >= h && y + h <= yaxis._length;
    const points = traces.map((trace) => markers(trace, xaxis, yaxis));
    const taken = points.flat().length <= MOST_AVOIDED ? points.flat() : [];
    let hidden = 0;
    traces.forEach((trace, t) => {
      const sides = trace.customdata.map((label, i) => {
        if (label === "" || !inside({ ...points[t][i], w: 0, h: 0 })) return undefined;
        const side = findSide(label, points[t][i], taken, inside);
        hidden += !side;
        return side;
      });
      trace.text = sides.map((side, i) => (side ? connote.plotly.text(trace.customdata[i]) : ""));
      trace.textposition = sides.map((side) => side ?? "top center");
    });
    return hidden;
  }

  // Labels wait in `customdata` until the axes are drawn, and their scales known.
  function place(library, view) {
    const { data, _fullLayout: full } = view.plot;
    const labelled = data.filter((trace) => trace.customdata && trace.visible !== "legendonly");
    let hidden = 0;
    for (const [axis, traces] of connote.groups(labelled, (trace) => trace.xaxis.slice(1))) {
      hidden += placeInPanel(traces, full[`xaxis${axis}`], full[`yaxis${axis}`]);
    }
    view.note(
      "labels",
      hidden && `No room for ${connote.count(hidden, "label")}: point at a marker, or zoom in.`,
    );
    return library.redraw(view.plot);
  }

  connote.plotly.labels = {
    SIZE,
    // Places the labels now, and again after each zoom or click on the legend.
    keep(library, view) {
      for (const event of view.labelled ? [] : ["plotly_relayout", "plotly_restyle"]) {
        view.plot.on(event, () => place(library, view));
      }
      view.labelled = true;
      return place(library, view);
    },
  };
}
