-- A web server on the loopback address for the specs: `connote tests/http_server.lua FILE`.
-- It prints its port and then each request's path. The path's first part picks the behaviour:
-- whole, moved, cut, missing or endless. It ends on /stop, or when left alone.
local socket = require "socket"

local body = assert(io.open(arg[1], "rb")):read "a"
local server = assert(socket.bind("127.0.0.1", 0))
server:settimeout(60)
io.stdout:setvbuf "line"
print((select(2, server:getsockname())))

local function reply(status, headers, content)
  return ("HTTP/1.1 %s\r\nConnection: close\r\n%s\r\n%s"):format(status, headers, content)
end

local length = ("Content-Length: %d\r\n"):format(#body)
local replies = {
  whole = reply("200 OK", length, body),
  moved = reply("302 Found", "Location: /whole/there\r\nContent-Length: 0\r\n", ""),
  cut = reply("200 OK", length, body:sub(1, #body // 2)),
  missing = reply("404 Not Found", "", "nothing here"),
  endless = reply("200 OK", "", body),
}

for client in server.accept, server do
  client:settimeout(10)
  local path = client:receive():match "^GET (%S+)"
  repeat
  until (client:receive() or "") == ""
  if path == "/stop" then
    break
  end
  print(path)
  local kind = path:match "^/(%a+)"
  local open = client:send(replies[kind])
  while open and kind == "endless" do
    open = client:send(body)
  end
  client:close()
end
