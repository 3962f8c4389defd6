-- What a point learnt from the disk or left on it. Its result is reused only while all of that holds.
local core = require "connote.core.files"
local digest = require "connote.core.digest"
local errors = require "connote.errors"
local files = require "connote.files"
local pack = require "connote.engine.pack"
local paths = require "connote.paths"
local process = require "connote.core.process"

---The answers that each question got, by path. False is an answer that nothing can give again.
---@alias connote.Facts table<string, table<string, string|false>>

local facts = {}

local questions = {}

---@param path string
---@return string?
function questions.content(path)
  return files.kind(path) == "file" and digest.files { path } or nil
end

---The modules in which the library's other questions to the disk stand.
local HOMES =
  { kind = files, size = files, list = files, resolve = files, stamp = files, glob = core }

---@param question string
---@param path string
---@return string
local function answer(question, path)
  local answered, result = errors.try(questions[question] or HOMES[question][question], path)
  return digest.text(pack.encode(answered and result))
end

---Notes every question and every file from now on. For a worker: it cannot be undone.
---@return fun(): connote.Facts
function facts.observe()
  local found, make_folder, making = { content = {} }, files.make_folder, 0
  -- Neither a folder that is made on demand nor a checkpoint changes a result.
  local checkpoints = paths.cache() .. "/checkpoints/"
  ---@param path string
  function files.make_folder(path) ---@diagnostic disable-line: duplicate-set-field
    making = making + 1
    local made, problem = pcall(make_folder, path)
    making = making - 1
    return made or error(problem, 0)
  end
  for question, home in pairs(HOMES) do
    local ask, answers = home[question], {}
    questions[question], found[question] = ask, answers
    home[question] = function(path)
      if making == 0 and type(path) == "string" and answers[path] == nil then
        answers[path] = answer(question, path)
      end
      return ask(path)
    end
  end
  process.watch()
  return function()
    for question, home in pairs(HOMES) do
      home[question] = questions[question]
    end
    local visited = 0
    while process.visit(visited + 1) do
      visited = visited + 1
    end
    for i = 1, visited do
      local path = process.visit(i)
      if path:sub(1, #checkpoints) ~= checkpoints and found.content[path] ~= false then
        local content = found.content[path] or answer("content", path)
        found.content[path] = not select(2, process.visit(i)) and content
      end
    end
    return found
  end
end

---A test of whether facts still hold, which looks at each file only once.
---@return fun(known: connote.Facts): boolean
function facts.checker()
  local now = {}
  return function(known)
    for question, answers in pairs(known) do
      for path, before in pairs(answers) do
        local key = question .. " " .. path
        now[key] = now[key] or answer(question, path)
        if now[key] ~= before then
          return false
        end
      end
    end
    return true
  end
end

return facts
