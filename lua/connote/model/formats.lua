-- Loading and saving models.
local catalogue = require "connote.catalogue"
local core = require "connote.core.formats"
local errors = require "connote.errors"
local files = require "connote.files"
local log = require "connote.log"
local model = require "connote.model"

---@class connote.Model
local Model = model.Model

local formats = {}

local FORMAT_OF_ENDING = { cnv = "cnv", bin = "binary", txt = "text", vec = "text" }

---Opens a model. The format is told by the file's content.
---@param source string a path, or a name from the catalogue such as "glove-sample"
---@return connote.Model
function formats.load(source)
  local path = catalogue.locate(errors.expect(source, "string", "the model's path or name"))
  local handle, info, repeats, zero_rows = core.load(path)
  if repeats > 0 then
    log.note("%s: skipped %s; the first stays", source, log.count(repeats, "repeated word"))
  end
  if zero_rows > 0 then
    log.note("%s: %s with a vector of zeros count as missing", source, log.count(zero_rows, "word"))
  end
  return model.wrap(handle, files.name(source), info)
end

---@param path string
---@return string
local function format_of(path)
  local ending = errors.expect(path, "string", "the path"):lower():match "%.(%w+)$"
  return FORMAT_OF_ENDING[ending]
    or errors.raise("cannot tell the format of %s; end it in .cnv, .bin, .txt or .vec", path)
end

---Raises now if a model could not be saved at `path`, so that no training is wasted.
---@param path string
function formats.check_path(path)
  format_of(path)
  files.check_writable(path)
end

---Saves the model. The ending picks the format: `.cnv` (ours, which alone keeps the counts and how
---the model was made), `.bin` (word2vec binary), `.txt` or `.vec` (word2vec text).
---@param path string
---@return connote.Model self
function Model:save(path)
  core.save(model.handle(self), path, format_of(path), self.info_json)
  return self
end

return formats
