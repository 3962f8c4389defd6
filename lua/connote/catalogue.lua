-- Models, corpora and tables that are known by name.
local files = require "connote.files"
local paths = require "connote.paths"

local catalogue = {}

local BUNDLED = {
  ["glove-sample"] = "glove-sample.cnv",
  speeches = "speeches",
}

---The path of a catalogue name. Anything else, and a name that is also a path, stays as it is.
---@param name string
---@return string
function catalogue.locate(name)
  if BUNDLED[name] and not files.kind(name) then
    return paths.library .. "/samples/" .. BUNDLED[name]
  end
  return name
end

return catalogue
