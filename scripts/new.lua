-- Start a recipe of your own from a copy
local cn = require "connote"

local STARTER = [[
-- Place words on a cultural dimension
local cn = require "connote"

local run = cn.recipe {
  about = "Projects words on a dimension, and writes DIR/report.html.",
  -- Declare every file that the recipe reads: a replay can read no other.
  inputs = {
    { "model", default = "glove-sample", help = "a model's path or name" },
    { "words", value = "FILE", help = "the words to place (default: the survey's)" },
  },
  options = {
    { "dimension", type = "string", default = "affluence", choices = cn.pairs.names },
  },
}

local name = run.options.dimension
local model = cn.load(run.inputs.model)
local words = cn.read_words(run.inputs.words or cn.words.survey)
local placed = model:project(words, { model:dimension(cn.pairs[name]) }):sort(name, "descending")
print(placed)

local page = cn.plot.page { title = "Words on " .. name, subtitle = model.name }
page:add(cn.plot.bar(placed, { name = "projections", x = name, y = "word" }))
print("\nReport: " .. page:save(run:path "report.html"))
]]

local analyses, shipped = {}, {}
for _, path in ipairs(cn.files.expand(cn.files.parent(cn.files.parent(arg[0])) .. "/analyses")) do
  local name = path:match "([^/]+)%.lua$"
  analyses[#analyses + 1], shipped[name or ""] = name, path
end

local args = cn.command {
  about = "Writes the recipe NAME.lua: a copy of the analysis of that name or of --from, or else of "
    .. "a short example.",
  example = "connote new my-study --from culture",
  options = {
    { "name", type = "string", positional = true, required = true, help = "the new recipe's name" },
    { "from", type = "string", choices = analyses, help = "the analysis to copy" },
  },
}

local name = args.name:gsub("%.lua$", "")
local path, original = name .. ".lua", shipped[args.from or name]
if cn.files.kind(path) then
  error(path .. " exists already; choose another name", 0)
end
cn.files.make_folder(cn.files.parent(path))
cn.files.write(path, original and cn.files.read(original) or STARTER)
print(("Wrote %s. Edit it, and run it with:\n  connote %s --out results"):format(path, path))
