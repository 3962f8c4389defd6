-- Which shards a count reads, and in what order.
local errors = require "connote.errors"
local files = require "connote.files"
local lfs = require "lfs"
local unicode = require "connote.core.unicode"

local shards = {}

---@class connote.Shard
---@field name string its path or address
---@field bytes integer
---@field version? string|integer changes when the shard does; a pipe has none

---@param source connote.Files
---@return connote.Shard[]
local function on_disk(source)
  local list = {}
  for i, path in ipairs(files.expand(source)) do
    local about = path ~= "-" and lfs.attributes(path) or {}
    local version = about.mode == "file" and about.modification or nil
    list[i] = { name = path, bytes = version and about.size or 0, version = version }
  end
  return list
end

---The shards of a source, largest first.
---@param source connote.Files
---@return connote.Shard[]
function shards.list(source)
  local list = on_disk(source)
  table.sort(list, function(a, b)
    return a.bytes > b.bytes or a.bytes == b.bytes and unicode.before(a.name, b.name)
  end)
  return list
end

---One of several shares of about equal size. The shards are dealt out forwards and backwards in turn.
---@param list connote.Shard[] largest first
---@param part integer[] which share, and of how many
---@return connote.Shard[]
function shards.share(list, part)
  local own, parts = {}, part[2]
  for i, shard in ipairs(list) do
    if not shard.version then
      errors.raise("%s can be read only once, so it cannot be counted in parts", shard.name)
    end
    local place = (i - 1) % (2 * parts)
    if math.min(place + 1, 2 * parts - place) == part[1] then
      own[#own + 1] = shard
    end
  end
  return own
end

return shards
