-- Notices for the person at the terminal. Results never go here.
local unicode = require "connote.core.unicode"

local log = {}

---Where notices go; replace it to collect them.
---@param line string
function log.write(line)
  io.stderr:write(line, "\n")
end

---Tells the person at the terminal something, on standard error.
---@param message string a format, when more arguments follow
---@param ... any
function log.note(message, ...)
  log.write(unicode.valid(select("#", ...) > 0 and message:format(...) or message))
end

---"a, b, c and 4 more"
---@param items string[]
---@param most? integer how many to name (default 8)
---@return string
function log.list(items, most)
  most = most or 8
  local named = table.concat(items, ", ", 1, math.min(#items, most))
  return #items > most and ("%s and %d more"):format(named, #items - most) or named
end

---"1 word", "12,345 words"
---@param count integer
---@param noun string
---@param plural? string
---@return string
function log.count(count, noun, plural)
  local digits = ("%d"):format(count):reverse():gsub("(%d%d%d)", "%1,"):reverse():gsub("^,", "")
  return digits .. " " .. (count == 1 and noun or plural or noun .. "s")
end

---"2.1 kB", "187 GB"
---@param bytes number
---@return string
function log.bytes(bytes)
  local units, power = { "B", "kB", "MB", "GB", "TB" }, 1
  while bytes >= 999.5 and power < #units do
    bytes, power = bytes / 1000, power + 1
  end
  return (power > 1 and bytes < 9.95 and "%.1f %s" or "%.0f %s"):format(bytes, units[power])
end

return log
