-- The last stage of reading a table: its columns get names and types, and become a frame.
local cells = require "connote.read.cells"
local csv = require "connote.frame.csv"
local errors = require "connote.errors"
local frame = require "connote.frame"
local layout = require "connote.read.layout"
local log = require "connote.log"
local numbers = require "connote.read.numbers"
local unicode = require "connote.core.unicode"

---@class connote.Column
---@field place integer
---@field name string
---@field kind "empty"|"text"|"boolean"|"number" a few cells of text may stand among numbers
---@field quoted_is_text boolean
---@field marks table<string, true> the decimal marks that its numbers are sure to have

---What the caller knows about a table.
---@class connote.TableHints
---@field all_words? integer a table of at most so many columns holds words alone
---@field spaces? "even"|"mostly" when spaces may separate cells
---@field ratings? boolean numbers are numbers even in quotes

local columns = {}

local SAMPLE_ROWS = 200
local BOOLEANS = { ["true"] = true, ["false"] = false }

---A cell as text, without the apostrophe that keeps a spreadsheet from running it.
---@param cell string
---@return string
local function text_of(cell)
  return csv.unguard(cells.text(cell))
end

---@param body connote.Cells[]
---@param column connote.Column
---@param tolerance integer how many cells of text a column of numbers may hold
local function classify(body, column, tolerance)
  local numeric, boolean, gaps, other = 0, 0, 0, 0
  for _, row in ipairs(body) do
    local cell = row[column.place] or ""
    local text, literal =
      cells.trim(cells.text(cell)), column.quoted_is_text and cells.is_literal(cell)
    if not literal and numbers.is(text) then
      numeric = numeric + 1
      local mark = text:match "([.,])[^.,]*$"
      if mark and not column.marks[mark] then
        column.marks[numbers.evidence(text) or ""] = true
      end
    elseif not literal and BOOLEANS[text] ~= nil then
      boolean = boolean + 1
    elseif cell == "" or cell == "\0" or not literal and numbers.is_gap(text) then
      gaps = gaps + (text == "" and not literal and 0 or 1)
    else
      other = other + 1
    end
    if other > math.min(tolerance, numeric + SAMPLE_ROWS) then
      break
    end
  end
  column.kind = other <= tolerance and numeric > other + boolean and "number"
    or boolean > 0 and numeric + other == 0 and "boolean"
    or numeric + boolean + other + gaps > 0 and "text"
    or "empty"
end

---The number of columns. A row that is wider than the header raises.
---@param sheet connote.Sheet
---@param shape connote.Layout
---@return integer
local function width_of(sheet, shape)
  local header = shape.header
  if header and #header == shape.width - 1 and #header > 0 and header[1]:byte() == 0 then
    table.insert(header, 1, "") -- R's write.table leaves out the corner above the row names
  end
  local width = header and #header or shape.width
  for _, row in ipairs(shape.body) do
    local last = #row > width and select(2, cells.filled(row)) or 0
    if last > width and (header or #row > #shape.body[1]) then
      local advice = "put quotes around a cell that holds the separator"
      cells.fail(
        sheet,
        row.at,
        "the row has %d cells, but the table has %d; %s",
        last,
        width,
        advice
      )
    end
    width = math.max(width, last)
  end
  return width
end

---@param sheet connote.Sheet
---@param shape connote.Layout
---@param hints connote.TableHints
---@return connote.Column[] columns without those that have neither name nor content
local function describe(sheet, shape, hints)
  local marked, found, seen = sheet.quotes_mark_text, {}, {}
  for place = 1, width_of(sheet, shape) do
    local cell = shape.header and shape.header[place] or ""
    local name = text_of(cell)
    name = marked and cell:byte() == 0 and name or unicode.normalise(cells.trim(name), true)
    local column = { place = place, name = name, marks = {} }
    column.quoted_is_text = marked and not hints.ratings
    classify(shape.body, column, #found > 0 and #shape.body or 0) -- words come first, "1984" or not
    if column.kind ~= "empty" or name ~= "" then
      found[#found + 1] = column
      if seen[name] and name ~= "" then
        cells.fail(sheet, shape.header.at, "two columns are called %s", errors.show(name))
      end
      seen[name] = true
    end
  end
  for i, column in ipairs(found) do
    local plain = #found <= (hints.all_words or 0)
    -- Numbers under "tokens" or "words" count them, unless the caller looks for its words there.
    local counts = column.kind == "number"
      and column.name:find "s$"
      and (i > 1 or not (hints.ratings or hints.all_words))
    column.kind = (plain or layout.names_words(column.name) and not counts) and "text"
      or column.kind
    if column.name == "" then
      column.name = i == 1 and column.kind == "text" and not seen.word and "word" or "column" .. i
    end
  end
  return found
end

---The decimal mark that the numbers of these columns agree on, if they do.
---@param some connote.Column[]
---@return string?
local function decimal_of(some)
  local point, comma = false, false
  for _, column in ipairs(some) do
    if column.kind == "number" then
      point, comma = point or column.marks["."], comma or column.marks[","]
    end
  end
  return point and not comma and "." or comma and not point and "," or nil
end

---@param sheet connote.Sheet
---@param row connote.Cells
---@param text string
---@param decimal? string
---@return number?
local function number_of(sheet, row, text, decimal)
  local value = numbers.parse(text, decimal or ".")
  if value and not decimal and text:find "," and numbers.parse(text, ",") then
    local advice = 'say which with decimal = "," or "."'
    cells.fail(sheet, row.at, "the comma in %s could mark decimals or thousands; %s", text, advice)
  end
  return value or numbers.parse(text, decimal == "," and "." or ",")
end

---@param sheet connote.Sheet
---@param body connote.Cells[]
---@param column connote.Column
---@param decimal? string
---@param rows connote.Row[]
local function fill(sheet, body, column, decimal, rows)
  local name, place, kind, strays = column.name, column.place, column.kind, {}
  local empty = column.quoted_is_text and "" or "\0"
  for i, row in ipairs(body) do
    local cell = row[place] or ""
    if kind == "text" or column.quoted_is_text and cells.is_literal(cell) and cell ~= "\0" then
      rows[i][name] = cell ~= "" and cell ~= empty and text_of(cell) or nil
    else
      local text = cells.trim(cells.text(cell))
      if kind == "boolean" then
        rows[i][name] = BOOLEANS[text]
      elseif not numbers.is_gap(text) then
        rows[i][name] = number_of(sheet, row, text, decimal) or text_of(cell)
        strays[#strays + 1] = type(rows[i][name]) == "string" and errors.show(text) or nil
      end
    end
  end
  if #strays > 0 then
    log.note(
      "%s: the column %s has text among its numbers: %s",
      sheet.path,
      name,
      log.list(strays, 3)
    )
  end
end

---@param sheet connote.Sheet
---@param shape connote.Layout
---@param hints connote.TableHints
---@param decimal? string the decimal mark, if the user said
---@return connote.Frame
function columns.frame(sheet, shape, hints, decimal)
  local all, names = describe(sheet, shape, hints), {}
  local result, usual = frame.new(), decimal_of(all)
  for i = 1, #shape.body do
    result[i] = {}
  end
  for i, column in ipairs(all) do
    names[i] = column.name
    -- A doubtful number, such as 1,234, follows the rest of its column, or else of the table.
    fill(sheet, shape.body, column, decimal or decimal_of { column } or usual, result)
  end
  result.columns = names
  if shape.unsure then
    result.first_line = {}
    for _, column in ipairs(all) do
      result.first_line[column.name] = text_of(shape.header[column.place] or "")
    end
  end
  return result
end

return columns
