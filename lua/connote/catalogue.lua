-- Models, corpora and tables that are known by name.
local files = require "connote.files"
local paths = require "connote.paths"

local catalogue = {}

local BUNDLED = {
  ["glove-sample"] = "glove-sample.cnv",
  speeches = "speeches",
  afinn = "afinn.csv",
}

---@class connote.Download
---@field file string its name in the cache, and on a mirror
---@field url string
---@field sha256 string
---@field bytes integer

---What is downloaded into the cache when it is first needed.
---@type table<string, connote.Download>
catalogue.downloads = {
  -- The survey states no licence, so it cannot be bundled.
  survey = {
    file = "survey_means_weighted.csv",
    url = "https://raw.githubusercontent.com/KnowledgeLab/GeometryofCulture/"
      .. "f475127780c122187b8a28c73aa18bbb9a87922b/survey_data/survey_means_weighted.csv",
    sha256 = "157b2e1a75a791cd692f1fc0c8f1e23abb533f11f39c4afa1be6c73d31373a29",
    bytes = 2109,
  },
}

---The path of a bundled sample.
---@param name string
---@return string
function catalogue.bundled(name)
  return paths.library .. "/samples/" .. BUNDLED[name]
end

---The path of a catalogue name. Anything else, and a name that is also a path, stays as it is.
---@param name string
---@return string
function catalogue.locate(name)
  return BUNDLED[name] and not files.kind(name) and catalogue.bundled(name) or name
end

---The path of a download in the cache, which gets it first if need be.
---@param name string
---@return string? path
---@return string? problem one line: why it is not there, and how to get it
function catalogue.fetch(name)
  return require("connote.download").cached(catalogue.downloads[name])
end

return catalogue
