-- Figures from frames, and pages of them: self-contained HTML, with each figure's data beside it.
local plot = {}

---The scripts that a new kind of figure can build on: `charts` (Plotly) and `charts3d`.
plot.assets = require "connote.plot.assets"

---Points. `x`, `y`, `color`, `label`, `symbol`, `size`, `panel` and `menu` name columns:
---`cn.plot.scatter(words, { x = "gender", y = "affluence", label = "word" }):save "words.html"`.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.scatter(frame, options)
  return require("connote.plot.kinds").scatter(frame, options)
end

---A line for each `color` and `group`, in order of `x`. `y_low` and `y_high` give it a band.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.line(frame, options)
  return require("connote.plot.kinds").line(frame, options)
end

---Bars, side by side for each `color`. They lie flat when `y` holds text.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.bar(frame, options)
  return require("connote.plot.kinds").bar(frame, options)
end

---A grid with a cell for each row, at `x` and `y`, coloured by `value`.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.heatmap(frame, options)
  return require("connote.plot.kinds").heatmap(frame, options)
end

---Points at `x`, `y` and `z`, in a space that turns. `x_poles = { "poor", "rich" }` names an axis's ends.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.scatter3d(frame, options)
  return require("connote.plot.kinds").scatter3d(frame, options)
end

---A network whose rows are its nodes. Their column `id` names them, and `edges` is a frame of `from`,
---`to` and perhaps `weight`, such as `graph:edges(words)`.
---@param frame connote.Frame
---@param options table see docs/figures.md
---@return connote.Figure
function plot.network(frame, options)
  return require "connote.plot.network"(frame, options)
end

---A table that sorts by any column, and has a search box when it is long.
---@param frame connote.Frame
---@param options? table see docs/figures.md
---@return connote.Figure
function plot.table(frame, options)
  return require("connote.plot.kinds").table(frame, options)
end

---An empty page, to which `:heading`, `:text`, `:add` and `:table` add, and which `:save` writes.
---@param options? { title?: string, subtitle?: string }
---@return connote.Page
function plot.page(options)
  return require("connote.plot.page").new(options)
end

---Makes a new kind of figure, drawn by a script of its own, and returns the function that makes
---such figures from a frame and options. docs/figures.md has an example.
---@param kind connote.FigureKind
---@return fun(frame: connote.Frame, options?: table): connote.Figure
function plot.kind(kind)
  return require("connote.plot.figure").kind(kind)
end

return plot
