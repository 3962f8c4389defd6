-- Files and folders. The library touches the disk only through this module and the core.
local collections = require "connote.collections"
local core = require "connote.core.files"
local errors = require "connote.errors"
local lfs = require "lfs"
local unicode = require "connote.core.unicode"

local files = {}

---@alias connote.Files string|string[] a path, a folder, a glob, a catalogue name, "-" for standard input, or a list

---The whole content of a file, decompressed, without a byte-order mark.
---@type fun(path: string, encoding?: string): string
files.read = core.read

---Writes a file whole or not at all.
---@type fun(path: string, content: string)
files.write = core.write

---Raises now if `path` could not be written later.
---@type fun(path: string)
files.check_writable = core.check_writable

---@param path any
---@return string
local function checked(path)
  if errors.expect(path, "string", "the path"):find("\0", 1, true) then
    errors.raise "a path cannot hold a NUL byte"
  end
  return path
end

---What is at a path.
---@param path string
---@return string? kind "file", "directory", "named pipe" and so on; nil when nothing is there
function files.kind(path)
  return (lfs.attributes(checked(path), "mode"))
end

---The absolute path, without links; nil when nothing is there.
---@type fun(path: string): string?
files.resolve = core.resolve

---A text that changes whenever the file is written; nil when nothing is there.
---@type fun(path: string): string?
files.stamp = core.stamp

---A file's size in bytes; nil for anything but a plain file.
---@param path string
---@return integer?
function files.size(path)
  local about = lfs.attributes(checked(path))
  return about and about.mode == "file" and about.size or nil
end

---The folder that a path lies in.
---@param path string
---@return string
function files.parent(path)
  return checked(path):match "^(.*[^/])/+[^/]+/*$" or path:match "^/" or "."
end

---A path from the root, with no slash at its end.
---@param path string
---@param folder? string where a relative path starts (default: the working folder)
---@return string
function files.absolute(path, folder)
  path = checked(path):find "^/" and path or checked(folder or lfs.currentdir()) .. "/" .. path
  return path:match "^(.*[^/])" or "/"
end

---A path, or any text, as one word of a shell's command line.
---@param text string
---@return string
function files.quote(text)
  return "'" .. errors.expect(text, "string", "the text"):gsub("'", [['\'']]) .. "'"
end

---The last part of a path.
---@param path string
---@return string
function files.name(path)
  return checked(path):match "([^/]+)/*$" or path
end

---What follows a path's last dot, in lower case; nil if it has no ending.
---@param path string
---@return string?
function files.ending(path)
  return checked(path):lower():match "%.(%w+)$"
end

---Makes a folder, and its parents.
---@param path string
function files.make_folder(path)
  if files.kind(path) == "directory" then
    return
  end
  if path:find "[^/]/+[^/]" then
    files.make_folder(files.parent(path))
  end
  local made, problem = lfs.mkdir(path)
  if not made and files.kind(path) ~= "directory" then
    errors.raise("cannot make the folder %s: %s", path, problem)
  end
end

---@param folder string
---@param hidden? boolean whether names that start with a dot count
---@return string[]
local function entries_of(folder, hidden)
  local opened, entries, state = pcall(lfs.dir, checked(folder))
  if not opened then
    errors.raise(entries --[[@as string]])
  end
  local found = {}
  for name in entries, state do
    if name:sub(1, 1) ~= "." or hidden and name ~= "." and name ~= ".." then
      found[#found + 1] = folder:gsub("/+$", "") .. "/" .. name
    end
  end
  table.sort(found, unicode.before)
  return found
end

---The paths in a folder, in byte order, without hidden ones.
---@param folder string
---@return string[]
function files.list(folder)
  return entries_of(folder)
end

---Whether a folder holds nothing, not even a hidden file.
---@param folder string
---@return boolean
function files.is_empty(folder)
  return #entries_of(folder, true) == 0
end

---The plain files in a folder to any depth, without hidden ones. Links to folders are not followed.
---@param folder string it need not exist
---@param wanted? fun(path: string): boolean picks among files and folders
---@return string[]
function files.walk(folder, wanted)
  require("connote.options").value(wanted, { "the second argument", type = "function" })
  local found = {}
  for _, path in ipairs(files.kind(folder) == "directory" and files.list(folder) or {}) do
    if not wanted or wanted(path) then
      local is_folder = lfs.symlinkattributes(path, "mode") == "directory"
      local inner = is_folder and files.walk(path, wanted) or { files.size(path) and path }
      collections.append(found, inner)
    end
  end
  return found
end

---Removes a file, or a folder with all that it holds. A link goes, but not what it leads to.
---@param path string
function files.remove(path)
  if lfs.symlinkattributes(checked(path), "mode") == "directory" then
    for _, entry in ipairs(entries_of(path, true)) do
      files.remove(entry)
    end
  end
  os.remove(path)
end

---@param path string
---@param found string[]
---@param seen table<string, true> by device and inode, so that nothing is read twice
local function add_path(path, found, seen)
  local about = lfs.attributes(path) or {}
  local identity = about.ino and about.dev .. ":" .. about.ino or path
  if seen[identity] then
    return
  end
  seen[identity] = true
  if about.mode ~= "directory" then
    found[#found + 1] = path
    return
  end
  for _, entry in ipairs(files.list(path)) do
    add_path(entry, found, seen)
  end
end

---@param pattern string
---@return string[]
local function matches(pattern)
  pattern = require("connote.catalogue").locate(pattern)
  if pattern == "-" or files.kind(pattern) then
    return { pattern }
  end
  local matched = core.glob(pattern)
  if #matched == 0 then
    local form = pattern:find "[*?[{]" and "no file matches %s" or "cannot open %s: no such file"
    errors.raise(form, pattern)
  end
  table.sort(matched, unicode.before)
  return matched
end

---The files that `given` names, each once. Folders are searched to any depth.
---@param given connote.Files
---@return string[]
function files.expand(given)
  local patterns = type(given) == "table" and not getmetatable(given) and given or { given }
  if #patterns == 0 then
    errors.raise "no files were given"
  end
  local found, seen = {}, {}
  for _, pattern in ipairs(patterns) do
    for _, path in ipairs(matches(errors.expect(pattern, "string", "a file's path"))) do
      add_path(path, found, seen)
    end
  end
  if #found == 0 then
    errors.raise("there are no files in %s", table.concat(patterns, ", "))
  end
  return found
end

return files
