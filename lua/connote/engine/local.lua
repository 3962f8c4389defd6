-- Tasks on this machine's cores.
local engine = require "connote.engine"
local process = require "connote.core.process"
local system = require "connote.core.system"

local here = {}

---The running workers, which are killed if an error or Ctrl-C ends the run.
local Workers = {
  ---@param self table[]
  __close = function(self)
    for _, worker in ipairs(self) do
      worker:close()
    end
  end,
}

---@param status integer
---@return string
local function death(status)
  if status == -9 then
    return "its process was killed; if memory ran out, set fewer workers"
  end
  return ("its process ended with %s %d"):format(
    status < 0 and "signal" or "status",
    math.abs(status)
  )
end

---@param tasks connote.Tasks
---@param settings table
function here.run(tasks, settings)
  local threads = settings.threads or system.threads()
  local width = math.min(settings.workers or threads, threads, tasks.count)
  local running <close> = setmetatable({}, Workers)
  local index_of, threads_of, started = {}, {}, 0
  while tasks.ended < tasks.count do
    while #running < width and started < tasks.count do
      -- The idle threads are shared among the tasks that can start now.
      local share = threads // math.min(width - #running, tasks.count - started)
      started, threads = started + 1, threads - share
      local input = tasks.header .. tasks:input(started, share)
      local worker =
        process.start(engine.worker(), input, tasks:path(started, "log"), tasks.job.functions or {})
      running[#running + 1], index_of[worker], threads_of[worker] = worker, started, share
    end
    process.wait(running, 1)
    for place = #running, 1, -1 do
      local status = process.status(running[place])
      if status then
        local worker = table.remove(running, place)
        local index = index_of[worker]
        threads, index_of[worker], threads_of[worker] = threads + threads_of[worker], nil, nil
        local marked, problem = tasks:outcome(index)
        if not marked then
          problem = death(status) .. engine.last_words(tasks:path(index, "log"))
        end
        tasks:finish(index, problem)
      end
    end
    tasks:report()
  end
end

return here
