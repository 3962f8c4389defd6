-- Downloads into the cache. libcurl is loaded only when something has to be fetched.
local errors = require "connote.errors"
local files = require "connote.files"
local log = require "connote.log"
local paths = require "connote.paths"

local download = {}

---Whether CONNOTE_OFFLINE forbids the network.
---@return boolean
function download.offline()
  return (paths.environment "CONNOTE_OFFLINE" or "0") ~= "0"
end

---Where a file comes from: its home, or the folder at the address in CONNOTE_MIRROR.
---@param entry connote.Download
---@return string
function download.address(entry)
  local mirror = paths.environment "CONNOTE_MIRROR"
  return mirror and mirror:gsub("/+$", "") .. "/" .. entry.file or entry.url
end

---@param entry connote.Download
---@param path string
local function fetch(entry, path)
  files.make_folder(paths.cache())
  require("connote.net").download(download.address(entry), path, entry.sha256, entry.bytes)
end

---The path of a file in the cache. It is downloaded if it is not there, and takes its name only
---when its checksum is right.
---@param entry connote.Download
---@return string? path
---@return string? problem one line: why it is not there, and how to get it
function download.cached(entry)
  local path = paths.cache() .. "/" .. entry.file
  if files.kind(path) then
    return path
  end
  local why = "CONNOTE_OFFLINE is set"
  if not download.offline() then
    local fetched, problem = pcall(fetch, entry, path)
    if fetched then
      log.note("downloaded %s", path)
      return path
    elseif errors.is_interrupt(problem) then
      error(problem, 0)
    end
    -- The advice names the address, so the reason need not.
    why = tostring(problem):match("[^\n]*"):gsub("^[^:]*:%d+: ", "")
    why = why:gsub(" " .. entry.url:gsub("%p", "%%%0") .. ":", " it:")
  end
  return nil, ("%s; save %s as %s"):format(why, entry.url, path)
end

return download
