-- A Wikipedia dump or, if the bytes do not start like one, the markup of one article.
local cn = require "connote"
local trial = require "fuzz.trial"

local DUMP = [[<mediawiki><siteinfo><namespaces><namespace key="6">Fil</namespace></namespaces>
</siteinfo><page><title>A</title><ns>0</ns><revision><text>%s</text></revision></page></mediawiki>]]
local ESCAPES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;" }

return function(bytes)
  local xml = bytes:find "^<media" and bytes
    or DUMP:gsub("%%s", { ["%s"] = bytes:gsub("[<>&]", ESCAPES) })
  local corpus <close> = trial.call(cn.wikipedia, trial.file("dump", xml), { threads = 1 })
  return corpus and trial.use_corpus(corpus)
end
