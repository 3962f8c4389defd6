-- The first stage of reading a table: a file's text becomes rows of cells.
local errors = require "connote.errors"
local files = require "connote.files"
local lpeg = require "lpeg"

---A quoted cell starts with a NUL, which no text holds. `at` is where the row starts in the text.
---@alias connote.Cells { at: integer, [integer]: string }

---@class connote.Sheet
---@field path string
---@field text string
---@field rows connote.Cells[] with the empty ones
---@field quotes_mark_text boolean as R and `frame:save` use them, and not around every cell

local cells = {}

local SEPARATORS = { "\t", ";", "|", "," } -- the rarer a mark is inside cells, the earlier
local SAMPLE_BYTES = 1 << 14
local P, S = lpeg.P, lpeg.S
local NEWLINE = P "\r\n" + S "\r\n"
local BLANK = S " \t" + "\u{A0}" + "\u{200B}" + "\u{FEFF}" + "\u{202F}" + "\u{3000}"
local TRIMMED = BLANK ^ 0 * lpeg.C((BLANK ^ 0 * (1 - BLANK) ^ 1) ^ 0)

---@param text string
---@return string
function cells.trim(text)
  local first, last = text:byte(1) or 33, text:byte(-1) or 33
  return first > 32 and first < 128 and last > 32 and last < 128 and text or TRIMMED:match(text)
end

---A cell's text, whether or not it was quoted.
---@param cell? string
---@return string
function cells.text(cell)
  return cell and cell:byte() == 0 and cell:sub(2) or cell or ""
end

---Whether a cell is in quotes that no number would need, as 1,5 does between commas.
---@param cell string
---@return boolean
function cells.is_literal(cell)
  return cell:byte() == 0 and not cell:find "^\0[^']*,%d"
end

---Raises an error about the line at a position in the text.
---@param sheet connote.Sheet
---@param at integer
---@param message string
---@param ... any
function cells.fail(sheet, at, message, ...)
  local _, breaks = sheet.text:sub(1, at - 1):gsub("\r\n", "\n"):gsub("[\r\n]", "")
  errors.raise("%s:%d: %s", sheet.path, breaks + 1, message:format(...))
end

---Gives the rows, and the position at which a quote that is never closed stopped it.
---@param separator? string nil for one cell a line; " " for any run of spaces
---@return table pattern
local function grammar(separator)
  local spaced = separator == " "
  local dash = (P "-" + "\u{2013}") * S " \t" ^ 1 * #(1 - S " \t\r\n" - lpeg.R "09") -- as in "rich - poor"
  local between = spaced and S " \t" ^ 1 * dash ^ -1 or P(separator or false)
  local pad = BLANK - (spaced and P(false) or between)
  local ending = between + NEWLINE
  local inside = (P '""' / '"' + (1 - P '"') ^ 1) ^ 0
  local quoted = lpeg.Cs(P '"' / "\0" * inside * (P '"' / "")) * #(pad ^ 0 * ending + ending)
  local stop = S("\r\n" .. (separator or ""))
  local letters = ((lpeg.R "!~" - stop) ^ 1 + (1 - stop - BLANK)) ^ 1
  local gap = spaced and pad - between or pad
  local plain = lpeg.C((gap ^ 0 * letters) ^ 0)
  if separator == "," or separator == ";" then
    plain = -P '"' * plain -- elsewhere a stray quote is a word, as in dictionaries made from text
  elseif separator then
    quoted = quoted - P('"' .. separator .. '"') * NEWLINE -- the entry that translates " as "
  end
  local cell = pad ^ 0 * (quoted + plain) * gap ^ 0
  local markdown = P "```" + "|" * S " :" ^ 0 * "---" -- a fence, or the rule below a header
  local comment = (P "# " - "# #" + markdown) * (1 - NEWLINE) ^ 0
  local row = lpeg.Ct(lpeg.Cg(lpeg.Cp(), "at") * (comment + cell * (between * cell) ^ 0))
  return lpeg.Ct((row * NEWLINE) ^ 0) * lpeg.Cp()
end

---How many cells of a row are filled, and the place of the last such.
---@param row connote.Cells
---@return integer count
---@return integer last
function cells.filled(row)
  local count, last = 0, 0
  for i = 1, #row do
    if row[i] ~= "" and row[i] ~= "\0" then
      count, last = count + 1, i
    end
  end
  return count, last
end

---How well a separator explains a sample: 3 if it splits every row below a short title, 2 if most
---rows, 1 if it only ends them, and 0 if it is no separator.
---@param sample string
---@param separator string
---@return integer
local function fitness(sample, separator)
  local rows, split, present, title, widths, even = 0, 0, 0, 0, nil, true
  for _, row in ipairs((grammar(separator):match(sample))) do
    local count = cells.filled(row)
    if count > 0 then
      rows, split = rows + 1, split + (count > 1 and 1 or 0)
      present, title = present + (#row > 1 and 1 or 0), split == 0 and rows or title
      -- A quoted header may lack its corner, as R writes it.
      even = even and count == (widths or count)
      widths = not (rows == 1 and row[1]:byte() == 0) and count or nil
    end
  end
  if split > 0 and split == rows - title and split >= math.min(title, 2) and title <= 10 then
    return (split >= title or title < 4) and (separator ~= " " or even) and 3 or 2
  end
  return split * 2 > rows and 2 or present * 2 > rows and 1 or 0
end

---@param text string
---@param spaces? "even"|"mostly" when spaces may separate: in all rows alike, or in most rows
---@return string?
local function separator_of(text, spaces)
  local sample = #text > SAMPLE_BYTES and text:sub(1, SAMPLE_BYTES):match "^.*[\r\n]" or text
  local best, best_fitness, unquoted = nil, 0, sample:gsub('"[^"]*"', "")
  for _, separator in ipairs(SEPARATORS) do
    local fit = unquoted:find(separator, 1, true) and fitness(sample, separator) or 0
    if fit > best_fitness then
      best, best_fitness = separator, fit
    end
  end
  -- In "golf 1,5" the comma belongs to the number.
  local only_decimal = best == "," and not sample:gsub("(%s[-+]?%d+),%d", "%1"):find ","
  local least = spaces == "even" and 3 or 2
  if spaces and (not best or only_decimal) and fitness(sample, " ") >= least then
    return " "
  end
  return best
end

local WORKBOOKS = { xlsx = true, xlsm = true, xlsb = true, ods = true, numbers = true }
local WORKBOOK_STARTS = { "^<%?xml", "^\xD0\xCF\x11\xE0", "^application/vnd%.oasis" }

---@param path string
---@param encoding? string
---@return connote.Sheet sheet without rows yet
local function open(path, encoding)
  local workbook = WORKBOOKS[files.ending(path)] and files.kind(path)
  local sheet = { path = path, text = workbook and "" or files.read(path, encoding) }
  for _, start in ipairs(WORKBOOK_STARTS) do
    workbook = workbook or sheet.text:find(start)
  end
  if workbook then
    errors.raise(
      "%s is a workbook or document (such as .xlsx), not text; save it as CSV UTF-8",
      path
    )
  end
  local bad = select(2, utf8.len(sheet.text)) or sheet.text:find("\0", 1, true)
  if bad then
    local likely = sheet.text:find("\0", 1, true) and "UTF-16" or "Windows-1252" -- as Excel saves
    local advice =
      'save it as CSV UTF-8, or give its encoding, such as encoding = "%s" (--encoding)'
    cells.fail(sheet, bad, "the text is not %s; " .. advice, encoding or "UTF-8", likely)
  end
  sheet.text = sheet.text .. "\n" -- so that every row ends in one
  return sheet
end

---Whether a table of several rows and columns has quotes around every cell.
---@param rows connote.Cells[]
---@return boolean
local function is_all_quoted(rows)
  local wide = 0
  for _, row in ipairs(rows) do
    for _, cell in ipairs(row) do
      if cell:byte() ~= 0 and cell ~= "" then
        return false
      end
    end
    wide = wide + (#row > 1 and 1 or 0)
  end
  return wide > 1
end

---@param path string
---@param settings { encoding?: string, separator?: string }
---@param spaces? "even"|"mostly"
---@return connote.Sheet
function cells.read(path, settings, spaces)
  if settings.separator and not settings.separator:find '^[^"\r\n%w\128-\255]$' then
    errors.raise('separator must be one mark, such as ";", not %s', errors.show(settings.separator))
  end
  local sheet = open(path, settings.encoding)
  local declared, start = sheet.text:match '^"?[Ss][Ee][Pp]=([^\r\n])"?[,;\t ]*[\r\n]()'
  local separator = settings.separator or declared or separator_of(sheet.text, spaces)
  local rows, stop = grammar(separator):match(sheet.text, start)
  if stop <= #sheet.text then
    cells.fail(sheet, stop, 'a cell starts with a quote (") but does not end with one')
  end
  sheet.rows, sheet.quotes_mark_text = rows, not is_all_quoted(rows)
  return sheet
end

return cells
