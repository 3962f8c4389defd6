-- A recipe is a script that declares its inputs and options, and writes its results to a folder.
local command = require "connote.command"
local files = require "connote.files"
local options = require "connote.options"

---@class connote.RecipeSpec: connote.CommandSpec
---@field inputs? connote.Option[] options that name files, folders, globs or catalogue entries

---@class connote.Run
---@field inputs table the declared inputs, by name
---@field options table the declared options by name, and `seed`
---@field out string the folder for results
local Run = { __name = "connote.run" }
Run.__index = Run

local OUT =
  { "out", type = "string", required = true, value = "DIR", help = "the folder for results" }

---The path for a result in the run's folder.
---@param name string
---@return string
function Run:path(name)
  files.make_folder(self.out)
  return self.out:gsub("/+$", "") .. "/" .. name
end

local recipe = {}

---Declares a recipe and reads its command line. It gets `--help`, `--out`, `--seed` and `--threads`.
---@param spec connote.RecipeSpec
---@return connote.Run
function recipe.start(spec)
  local inputs = command.flatten(spec.inputs or {})
  local settings = command.flatten { spec.options or {}, options.seed }
  local values = command.parse {
    about = spec.about,
    example = spec.example,
    options = { inputs, OUT, settings },
  }
  return setmetatable({
    inputs = options.pick(values, inputs),
    options = options.pick(values, settings),
    out = values.out,
  }, Run)
end

return recipe
