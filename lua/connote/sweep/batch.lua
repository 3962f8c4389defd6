-- Computes a function at many points, each in a fresh process, unless the cache has the answer.
local catalogue = require "connote.catalogue"
local code = require "connote.sweep.code"
local digest = require "connote.core.digest"
local engine = require "connote.engine"
local errors = require "connote.errors"
local files = require "connote.files"
local folder = require "connote.engine.folder"
local log = require "connote.log"
local pack = require "connote.engine.pack"
local paths = require "connote.paths"
local point = require "connote.sweep.point"
local values = require "connote.sweep.values"

---The results of a function at many points. They wait on disk until they are asked for.
---@class connote.Batch
---@field problems table<integer, string> why points failed, by their place in the list
---@field cached integer how many points the cache answered
---@field package keys string[]
---@field package results string their folder
---@field package work? connote.WorkFolder holds the results when the cache does not
local Batch = {}
Batch.__index = Batch

---@class connote.BatchSpec
---@field name string
---@field noun string
---@field points table[]
---@field inputs table
---@field run fun(point: table, inputs: table): any
---@field files? string[]

local batch = {}

---A checksum of connote itself: its C module, its Lua library and its samples.
---@return string
local function own_code()
  local parts = { (package.searchpath("connote", package.cpath)) }
  for _, path in ipairs(files.list(paths.library)) do
    local name = files.name(path)
    parts[#parts + 1] = name ~= "scripts" and name ~= "analyses" and path or nil
  end
  return digest.files(files.expand(parts))
end

---The files that points may read: those in `files`, and those that an input names.
---@param spec connote.BatchSpec
---@return string[]
local function declared_files(spec)
  local named = {}
  for i, name in ipairs(spec.files or {}) do
    named[i] = catalogue.locate(name)
  end
  for _, name in ipairs(pack.keys(spec.inputs, "inputs")) do
    local value = spec.inputs[name]
    local kind = type(value) == "string" and value:find "[^./]" and files.kind(value)
    named[#named + 1] = (kind == "file" or kind == "directory") and value or nil
  end
  local found = #named > 0 and files.expand(named) or {}
  for _, path in ipairs(found) do
    if files.kind(path) ~= "file" then
      errors.raise("%s can be read only once; read it first, and pass the result in inputs", path)
    end
  end
  return found
end

---@param spec connote.BatchSpec
---@param how connote.Packing
---@return string
local function encode(spec, how)
  return pack.encode({ inputs = spec.inputs, run = spec.run }, "sweep", values.describer(how))
end

---What all the points depend on.
---@param spec connote.BatchSpec
---@param shared table
---@return string
local function key_of(spec, shared)
  local described = encode(spec, {
    compiled = code.essence,
    stored = function(value, kind)
      return kind.key(value)
    end,
  })
  return digest.text(own_code(), described, pack.encode(shared.files), shared.files_digest)
end

---@param spec connote.BatchSpec
---@param settings table checked: `cache`, `threads` and the engine's options
---@return connote.Batch
function batch.compute(spec, settings)
  engine.check(settings)
  local shared = { files = declared_files(spec) }
  shared.files_digest = digest.files(shared.files)
  local key = key_of(spec, shared)
  local cache = paths.cache()
  local work = not settings.cache and folder.new(cache) or nil
  local results = work and work.path or folder.absolute(cache) .. "/sweeps/" .. key
  local self = setmetatable({ keys = {}, results = results, work = work, problems = {} }, Batch)

  local tasks, task_of = {}, {}
  for i, at in ipairs(spec.points) do
    self.keys[i] = digest.text(pack.encode(at, "the grid"))
    if not task_of[self.keys[i]] and not point.fetch(results, self.keys[i]) then
      tasks[#tasks + 1] = { point = at, key = self.keys[i] }
      task_of[self.keys[i]] = #tasks
    end
  end
  local problems = {}
  if #tasks > 0 then
    local scratch <close> = folder.new(cache)
    files.make_folder(results)
    shared.results, shared.inputs = results, scratch.path
    shared.payload =
      encode(spec, { compiled = string.dump, stored = values.saver(scratch.path, "input") })
    local job = { name = spec.name, noun = spec.noun, module = "connote.sweep.point" }
    job.shared, job.tasks, job.folder = shared, tasks, scratch
    problems = engine.run(job, settings)
  end
  self.cached = 0
  for i, point_key in ipairs(self.keys) do
    self.problems[i] = problems[task_of[point_key]]
    self.cached = self.cached + (task_of[point_key] and 0 or 1)
  end
  if self.cached > 0 then
    log.note(
      "%s: %d of %s came from the cache",
      spec.name,
      self.cached,
      log.count(#self.keys, spec.noun)
    )
  end
  return self
end

---What a point returned, and the notices that it gave.
---@param index integer
---@return any
---@return string[]
function Batch:get(index)
  local found, result, notices = point.fetch(self.results, self.keys[index])
  if not found then
    errors.raise("a result has gone from %s; run this again", self.results)
  end
  return result, notices
end

---Removes the results, unless the cache keeps them.
function Batch:close()
  if self.work then
    self.work:close()
  end
end
Batch.__close = Batch.close

return batch
