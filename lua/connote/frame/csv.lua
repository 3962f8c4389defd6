-- Frames as CSV (RFC 4180) in UTF-8.
local number = require "connote.core.number"
local numbers = require "connote.read.numbers"
local unicode = require "connote.core.unicode"

local csv = {}

---A spreadsheet would run text that starts like a formula, and even quotes do not keep "1,5" from
---being a number. A leading apostrophe does both jobs.
---@param text string
---@return boolean
local function needs_guard(text)
  return text:find "^'*[=+@\t\r-]" ~= nil or text:find "^[%d.' ]*,%d" ~= nil
end

---Text as a spreadsheet must be given it.
---@param text string
---@return string
function csv.guard(text)
  return needs_guard(text) and "'" .. text or text
end

---Text without the apostrophe that `guard` may have put before it.
---@param text string
---@return string
function csv.unguard(text)
  return text:byte() == 39 and needs_guard(text:sub(2)) and text:sub(2) or text
end

---Whether text would read back as something else without quotes.
---@param text string
---@return boolean
local function needs_quotes(text)
  return text:find '[",;|\t\r\n]' ~= nil
    or text:find "^#" ~= nil
    or text:find "^[Ss][Ee][Pp]=" ~= nil
    or text:find "^```" ~= nil
    or text == "true"
    or text == "false"
    or numbers.is(text)
    or numbers.is_gap(text)
    or not text:find "^[!-~].*[!-~]$" and require("connote.read.cells").trim(text) ~= text
end

---@param value any
---@param quote boolean whether to quote text in any case
---@return string
local function cell(value, quote)
  if type(value) == "number" then
    return value == value and number.text(value) or ""
  elseif value == nil or type(value) == "boolean" then
    return value == nil and "" or tostring(value)
  end
  local text = csv.guard(unicode.valid(tostring(value)))
  return (quote or needs_quotes(text)) and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param frame connote.Frame
---@param separator string
---@return string
function csv.encode(frame, separator)
  local lines, cells, known = {}, {}, {} -- long frames repeat their words
  for i = 0, #frame do
    local row = frame[i]
    for j, name in ipairs(frame.columns) do
      local value = i == 0 and name or row[name]
      -- The reader lower-cases bare names, and takes spaces for separators when there is no other.
      local capital = i == 0 and unicode.normalise(name, true) ~= name
      cells[j] = known[value]
        or cell(value, capital or #frame.columns == 1 and tostring(value):find " " ~= nil)
      if i > 0 and type(value) == "string" then
        known[value] = cells[j]
      end
    end
    lines[i + 1] = table.concat(cells, separator) .. "\n"
  end
  return table.concat(lines)
end

return csv
