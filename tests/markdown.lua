-- Reads the manual's pages: their fenced blocks, links and anchors.
local files = require "connote.files"

local markdown = {}

-- The anchor that GitHub gives a heading.
local function anchor(heading)
  return (heading:lower():gsub("[^%w%s_%-\128-\255]", ""):gsub("%s", "-"))
end

-- A page: { path, prose, anchors, links, blocks }. A block is { language, mark, line, text }, where
-- `mark` is what follows the language on its fence, and `line` is the fence's number.
function markdown.read(path)
  local page, prose = { path = path, anchors = {}, links = {}, blocks = {} }, {}
  local number, block = 0, nil
  for line in files.read(path):gmatch "([^\n]*)\n" do
    number = number + 1
    local language, mark = line:match "^```(%w*) *(.*)"
    if block and language then
      table.insert(page.blocks, block)
      block = nil
    elseif language then
      block = { language = language, mark = mark, line = number, text = "" }
    elseif block then
      block.text = block.text .. line .. "\n"
    else
      prose[#prose + 1] = line
      page.anchors[anchor(line:match "^#+ (.*)" or "")] = true
    end
  end
  assert(not block, path .. " ends inside a block")
  page.prose = table.concat(prose, "\n")
  for target in page.prose:gsub("%b``", ""):gmatch "%]%(([^)]+)%)" do
    table.insert(page.links, target)
  end
  for target in page.prose:gmatch '<img src="([^"]+)"' do
    table.insert(page.links, target)
  end
  return page
end

return markdown
