-- Runs many tasks, each in a fresh process: on this machine's cores, or as Slurm job arrays.
local errors = require "connote.errors"
local files = require "connote.files"
local log = require "connote.log"
local options = require "connote.options"
local pack = require "connote.engine.pack"
local paths = require "connote.paths"
local process = require "connote.core.process"
local system = require "connote.core.system"

---@class connote.Job
---@field name string for progress, such as "sweep"
---@field noun string what a task is called, such as "point"
---@field module string its function `perform(shared, task)` does one task, and keeps the result
---@field shared any plain values that every task gets
---@field tasks any[] plain values
---@field folder connote.WorkFolder
---@field functions? function[] those whose dumps are among the values
---@field memory? number the bytes that a task needs, where that is known
---@field retry? boolean a task that raised an error may do better another time

---A job under way, as the engines see it.
---@class connote.Tasks
---@field job connote.Job
---@field count integer
---@field header string what every worker reads first
---@field ended integer
---@field problems table<integer, string> why a task failed
---@field package shown number
---@field package line? string
local Tasks = {}
Tasks.__index = Tasks

local engine = {}

local PROGRESS_SECONDS = 5

options.of.engine = {
  {
    "engine",
    type = "string",
    choices = { "local", "slurm" },
    default = "local",
    help = "where tasks run, on this machine's cores or as Slurm job arrays",
  },
  {
    "sbatch",
    type = "string",
    many = true,
    value = "OPTIONS",
    help = "options for Slurm's sbatch, as in --sbatch='--time=2:00:00 --mem=8G'",
  },
  {
    "workers",
    type = "integer",
    min = 1,
    help = "the most tasks that run at once; fewer need less memory (default: one a core, or what Slurm allows)",
  },
}

---The command that runs one task.
---@return string[]
function engine.worker()
  local line = 'package.path, package.cpath = %q, %q require "connote.engine.worker"'
  return { process.program(), "-e", line:format(package.path, package.cpath) }
end

---@param index integer
---@param ending string
---@return string
function Tasks:path(index, ending)
  return ("%s/%d.%s"):format(self.job.folder.path, index, ending)
end

---What a task's worker reads after the header.
---@param index integer
---@param threads? integer by default, one for each core that it is given
---@param workers? integer how many share the memory
---@return string
function Tasks:input(index, threads, workers)
  return pack.encode {
    own = self.job.tasks[index],
    threads = threads,
    workers = workers,
    mark = self:path(index, "end"),
  }
end

---The last line of a log, to follow a message.
---@param path string
---@return string
function engine.last_words(path)
  local line = files.kind(path) and files.read(path):sub(-500):match "([^\n]*%S)%s*$"
  return line and ": " .. line or ""
end

---How a task ended, if its worker got as far as leaving its mark.
---@param index integer
---@return boolean marked
---@return string? problem
function Tasks:outcome(index)
  local mark = self:path(index, "end")
  local content = files.kind(mark) and files.read(mark)
  return content ~= nil, content and content:match "^error: (.*)"
end

---@param index integer
---@param problem? string
function Tasks:finish(index, problem)
  self.ended, self.problems[index] = self.ended + 1, problem
end

---Says how far the job is, now and then.
---@param detail? string
function Tasks:report(detail)
  local now, job = system.now(), self.job
  local line = ("%s: %d of %s done"):format(job.name, self.ended, log.count(self.count, job.noun))
  line = line .. (detail or "")
  local quiet = paths.flag "CONNOTE_QUIET"
  if not quiet and line ~= self.line and now - self.shown >= PROGRESS_SECONDS then
    self.shown, self.line = now, line
    log.note(line)
  end
end

---Checks the engine's options before any work is spent on the job.
---@param settings table checked `options.of.engine`
function engine.check(settings)
  if settings.sbatch and settings.engine ~= "slurm" then
    errors.raise "sbatch options apply only when the engine is slurm"
  elseif settings.sbatch then
    require("connote.engine.sbatch").words(settings.sbatch)
  end
end

---Runs a job to its end. A failed task stops no other.
---@param job connote.Job
---@param settings table checked `options.of.engine`, and `threads`
---@return table<integer, string> problems why tasks failed, by their place in the list
function engine.run(job, settings)
  local tasks = setmetatable({
    job = job,
    count = #job.tasks,
    header = pack.encode { module = job.module, shared = job.shared },
    ended = 0,
    problems = {},
    shown = system.now(),
  }, Tasks)
  if tasks.count > 0 then
    -- A replayed recipe may not run sbatch, and its results do not depend on where they are made.
    require("connote.engine." .. (paths.guarded() and "local" or settings.engine)).run(
      tasks,
      settings
    )
  end
  return tasks.problems
end

return engine
