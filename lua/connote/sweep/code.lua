-- A point's function on its way to another process: its bytecode, and the outer variables that it
-- uses. There it gets only the globals whose answers the cache key covers.
local errors = require "connote.errors"
local paths = require "connote.paths"

local code = {}

local PURE = {
  "assert",
  "error",
  "ipairs",
  "next",
  "pairs",
  "pcall",
  "rawequal",
  "rawget",
  "rawlen",
  "select",
  "tonumber",
  "tostring",
  "type",
  "xpcall",
  "setmetatable",
  "getmetatable",
  "collectgarbage",
  "math",
  "string",
  "table",
  "utf8",
  "coroutine",
}

---@return table
local function known_globals()
  local globals = { cn = require "connote" }
  for _, name in ipairs(PURE) do
    globals[name] = _G[name]
  end
  return globals
end

---The globals of a point.
---@param print fun(...: any)
---@return table
function code.environment(print)
  local globals = known_globals()
  globals.print = print
  ---@param name string
  ---@return table
  function globals.require(name)
    return name == "connote" and globals.cn
      or errors.raise("a point cannot require %s; pass its functions in inputs", errors.show(name))
  end
  return setmetatable(globals, {
    ---@param name string
    __index = function(_, name)
      if _G[name] ~= nil and name ~= "arg" then
        errors.raise("a point cannot use %s, which the cache cannot see; use inputs and cn", name)
      end
      errors.raise("a point has no global %s; pass it in inputs", errors.show(name))
    end,
  })
end

---Whether a value is a function that every process has, and not one that a script put in its place.
---@param value any
---@return boolean
local function is_shipped(value)
  local source = type(value) == "function" and debug.getinfo(value, "S").source
  return source == "=[C]" or source and source:find("@" .. paths.library .. "/", 1, true) == 1
end

---A table of data is not one: it goes by value, with any changes that a script has made to it.
---@param value any
---@return boolean
local function is_module(value)
  for _, field in next, type(value) == "table" and value or {} do
    if is_shipped(field) then
      return true
    end
  end
  return false
end

---The library's functions and modules, each with the keys that lead to it from the globals.
---@return table<any, string[]>
function code.names()
  local names, level = {}, { { value = known_globals() } }
  for depth = 1, 3 do
    local below = {}
    for _, parent in ipairs(level) do
      for key, value in next, parent.value do
        local named = is_shipped(value) or depth < 3 and is_module(value)
        local path = table.move(parent, 1, depth - 1, 1, { [depth] = key, value = value })
        local rival = names[value]
        if named and (not rival or #rival == depth and tostring(key) < tostring(rival[depth])) then
          names[value] = { table.unpack(path) }
          below[#below + 1] = type(value) == "table" and path or nil
        end
      end
    end
    level = below
  end
  return names
end

---@param path string[] from `code.names`
---@return any
function code.named(path)
  local value = known_globals()
  for _, key in ipairs(path) do
    value = value[key]
  end
  return value
end

local DUMP_HEADER, STRING, NUMBER = 32, 4, 3

---A function's instructions and constants without its place in the file, so that an edit elsewhere
---in the script keeps its results. The layout is that of Lua 5.4's ldump.c.
---@param action function
---@return string
function code.essence(action)
  local dump, at, kept = string.dump(action, true), DUMP_HEADER + 1, {}
  ---@param count integer
  ---@return string
  local function take(count)
    at = at + count
    return dump:sub(at - count, at - 1)
  end
  ---@return integer
  local function size()
    local value = 0
    repeat
      local byte = take(1):byte()
      value = value << 7 | byte & 0x7f
    until byte >= 0x80
    return value
  end
  ---@param bytes string
  local function keep(bytes)
    kept[#kept + 1] = string.pack("s4", bytes)
  end
  ---@param nested boolean
  local function prototype(nested)
    size() -- no source
    size() -- the first line
    size() -- the last line
    keep(take(3))
    keep(take(4 * size()))
    for _ = 1, size() do
      local tag = take(1)
      local kind = tag:byte() & 0xf
      keep(tag .. take(kind == STRING and size() - 1 or kind == NUMBER and 8 or 0))
    end
    local upvalues, inner = take(3 * size()), size()
    keep((nested and upvalues or "") .. inner)
    for _ = 1, inner do
      prototype(true)
    end
    take(4) -- four empty lists of debugging information
  end
  prototype(false)
  assert(at == #dump + 1, "unknown layout of Lua's bytecode")
  return table.concat(kept)
end

---The outer variables of a function.
---@param action function
---@return table<string, any> values by name, without `_ENV`
function code.upvalues(action)
  local values = {}
  for i = 1, debug.getinfo(action, "u").nups do
    local name, value = debug.getupvalue(action, i)
    if name ~= "_ENV" then
      values[name] = value
    end
  end
  return values
end

---@param action function
---@return string[] names of its upvalues, in the order by which its instructions know them
function code.upvalue_names(action)
  local names = {}
  for i = 1, debug.getinfo(action, "u").nups do
    names[i] = debug.getupvalue(action, i)
  end
  return names
end

---Gives a function that was just loaded its outer variables.
---@param action function
---@param values table<string, any>
---@param environment table
function code.attach(action, values, environment)
  for i, name in ipairs(code.upvalue_names(action)) do
    debug.setupvalue(action, i, name == "_ENV" and environment or values[name])
  end
end

return code
