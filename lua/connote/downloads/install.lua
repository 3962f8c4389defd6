-- Puts a catalogue entry in its place in the cache.
local disk = require "connote.core.disk"
local downloads = require "connote.downloads"
local errors = require "connote.errors"
local files = require "connote.files"
local formats = require "connote.model.formats"
local log = require "connote.log"
local paths = require "connote.paths"

local install = {}

---@param source string
---@param place string
---@param period? integer
local function convert(source, place, period)
  local model <close> = formats.load(source, { period = period })
  model:save(place)
  disk.sync(place)
end

---The folder takes its name only when it has every period. Its files keep HistWords's names.
---@param source string
---@param place string
local function convert_periods(source, place)
  local periods, unfinished = formats.periods(source), place .. ".part"
  if #periods == 0 then
    errors.raise("%s holds no periods; remove it and fetch it again", source)
  end
  files.make_folder(unfinished)
  for _, period in ipairs(periods) do
    convert(source, ("%s/%d-w.npy.cnv"):format(unfinished, period), period)
  end
  assert(os.rename(unfinished, place))
end

---Downloads an entry, and converts it if it is a model. A file that someone has put in the cache
---under the download's name stands for the download.
---@param entry connote.Download
---@param place string
---@return string place
function install.install(entry, place)
  if files.kind(place) then
    return place
  end
  local download = paths.cache() .. "/" .. entry.file
  local fetched = not files.kind(download)
  log.note("%s: %s; terms: %s", entry.name, entry.size, entry.terms)
  if fetched then
    downloads.fetch(entry, download)
  end
  if download ~= place then
    log.note("converting %s", entry.file)
    local conversion = entry.kind == "models" and convert_periods or convert
    conversion(download, place)
    if fetched then
      os.remove(download)
    end
  end
  return place
end

return install
