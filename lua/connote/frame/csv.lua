-- Frames as CSV (RFC 4180) in UTF-8.
local unicode = require "connote.core.unicode"

local csv = {}

---A number with a decimal point, whatever the locale, that reads back as the same number.
---@param value number
---@return string
function csv.number(value)
  if math.type(value) == "integer" then
    return ("%d"):format(value)
  elseif value ~= value then
    return ""
  end
  local text = ("%.15g"):format(value)
  if tonumber(text) ~= value then
    text = ("%.17g"):format(value)
  end
  return (text:gsub(",", "."))
end

---@param value any
---@return string
local function cell(value)
  if type(value) == "number" then
    return csv.number(value)
  end
  -- A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text.
  local text = unicode.valid(value == nil and "" or tostring(value)):gsub("^'*[=+@\t\r-]", "'%0")
  if text:find '[",;\t\r\n]' or text:find "^ " or text:find " $" then
    return '"' .. text:gsub('"', '""') .. '"'
  end
  return text
end

---@param frame connote.Frame
---@param separator string
---@return string
function csv.encode(frame, separator)
  local lines, cells = {}, {}
  for i = 0, #frame do
    for j, name in ipairs(frame.columns) do
      cells[j] = cell(i == 0 and name or frame[i][name])
    end
    lines[i + 1] = table.concat(cells, separator) .. "\n"
  end
  return table.concat(lines)
end

return csv
