-- Numbers as people and spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1 234,5 or 1.2E+3.
local collections = require "connote.collections"

local numbers = {}

local NO_VALUE = collections.set "na n/a nan null none #n/a #div/0! - -- . \u{2013} \u{2014}"

local OTHER = { ["."] = ",", [","] = "." }
local INFINITIES =
  { inf = math.huge, ["-inf"] = -math.huge, Inf = math.huge, ["-Inf"] = -math.huge }

---Whether a cell says that there is no value, as "NA" does among numbers.
---@param text string
---@return boolean
function numbers.is_gap(text)
  return text == "" or #text < 8 and NO_VALUE[text:lower()] == true
end

---The digits before the decimal mark, if they are bare or rightly grouped in threes.
---@param whole string
---@param decimal string
---@return string?
local function ungrouped(whole, decimal)
  local first, mark, rest = whole:match "^([1-9]%d?%d?)(%D)(.+)$"
  if mark == OTHER[decimal] or mark == " " or mark == "'" then
    return (mark .. rest):gsub("[" .. mark .. "]%d%d%d", "") == "" and first .. rest:gsub("%D", "")
      or nil
  end
  return not whole:find "%D" and not whole:find "^0%d" and whole or nil -- 007 is a code
end

---The number that `text` is with the given decimal mark, if it is one.
---@param text string
---@param decimal "."|","
---@return number?
function numbers.parse(text, decimal)
  local plain, mark, rest = text:match "^(%-?[1-9]%d*)%f[%D]([.,]?)(%d*)$"
  if not plain then
    plain, mark, rest = text:match "^(%-?0)([.,])(%d+)$"
  end
  if plain and (mark == "" or mark == decimal) then
    return tonumber(mark == "," and plain .. "." .. rest or text)
  elseif plain and #rest ~= 3 or not text:find "%d" then
    return INFINITIES[text]
  elseif not text:find "^[-+%d.,\xE2]" then
    return nil
  end
  text = text:gsub("\u{2212}", "-"):gsub("\u{A0}", " "):gsub("\u{202F}", " "):gsub("\u{2019}", "'")
  local sign, digits, exponent = text:match "^([-+]?)([%d.,' ]+)(.*)$"
  if not digits or not (exponent == "" or exponent:find "^[eE][-+]?%d+$") then
    return nil
  end
  local whole, fraction = digits:match("^(.-)%" .. decimal .. "(%d*)$")
  whole = ungrouped(whole or digits, decimal)
  return whole and tonumber(sign .. whole .. (fraction and "." .. fraction or "") .. exponent)
end

---Whether `text` is a number with either decimal mark.
---@param text string
---@return boolean
function numbers.is(text)
  return text:find "^%-?[1-9]%d*%f[%D][.,]?%d*$" ~= nil
    or (numbers.parse(text, ".") or numbers.parse(text, ",")) ~= nil
end

---The decimal mark that `text` must have, if only one makes it a number.
---@param text string
---@return "."|","|nil
function numbers.evidence(text)
  if not text:find "[.,]" then
    return nil
  end
  local point, comma = numbers.parse(text, "."), numbers.parse(text, ",")
  return point and not comma and "." or comma and not point and "," or nil
end

return numbers
