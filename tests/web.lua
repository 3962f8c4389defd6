-- Runs the host against tests/http_server.lua.
local socket = require "socket"
local support = require "support"

local web = {}

-- Serves `folder` with `faults` while `action(address)` runs, and returns the server's log.
function web.serving(folder, faults, action)
  local log = support.path "requests"
  local command = support.command("tests/http_server.lua", folder, table.unpack(faults))
  local server = assert(
    io.popen(("%s | (read -r port; echo $port; cat >%s)"):format(command, support.quote(log)))
  )
  local port = server:read "l"
  local finished, problem = pcall(action, "http://127.0.0.1:" .. port)
  local client = assert(socket.connect("127.0.0.1", port))
  client:send "GET /stop HTTP/1.1\r\n\r\n"
  server:close()
  client:close()
  if not finished then
    error(problem, 0)
  end
  return support.bytes(log)
end

-- The shell line that runs the host with `site`: { address, cache, offline, timeout }.
function web.command(site, ...)
  local form =
    "env no_proxy=127.0.0.1 CONNOTE_MIRROR=%s CONNOTE_CACHE=%s CONNOTE_OFFLINE=%s CONNOTE_TIMEOUT=%s %s"
  local cache = support.quote(site.cache or support.path "cache")
  return form:format(
    site.address,
    cache,
    site.offline or 0,
    site.timeout or 1,
    support.command(...)
  )
end

function web.connote(site, ...)
  return support.shell(web.command(site, ...))
end

return web
