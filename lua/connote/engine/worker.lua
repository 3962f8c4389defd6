-- The program of one task, which reads the job and the task from standard input. It leaves the file
-- `task.mark`: empty, or the error that ended the task.
local files = require "connote.files"
local pack = require "connote.engine.pack"
local system = require "connote.core.system"

require("connote.core.process").follow_parent()

local input = io.read "a"
local job, after = pack.decode(input)
local task = pack.decode(input, nil, after)
system.threads(task.threads)
system.share_memory(task.workers or 1)

-- On a stack of its own, so that no error is blamed on the line that started this process.
local finished, problem = coroutine.wrap(pcall)(require(job.module).perform, job.shared, task.own)
if finished or not require("connote.errors").is_interrupt(problem) then
  files.write(task.mark, finished and "" or "error: " .. tostring(problem))
end
