-- Download models, dictionaries and corpora by name
local cn = require "connote"

local args = cn.command {
  about = "Downloads into the cache, where scripts then find things by name. Run it again to go on "
    .. "after an interruption. Without a name, it lists what there is.",
  options = {
    { "names", type = "string", many = true, positional = true, help = "names from the list" },
  },
  example = "connote fetch word2vec-google-news-300",
}

for _, name in ipairs(args.names or {}) do
  print(cn.fetch(name))
end

if not args.names then
  for _, entry in ipairs(cn.catalogue()) do
    local size = entry.here and "here" or entry.size
    print(("%-26s %-11s %-23s %s"):format(entry.name, entry.kind, size, entry.terms))
  end
  print "\nWikipedia and Google's books come in other languages too: wikipedia-de, google-books-fre-2020."
  print "Google's books are not fetched but streamed, by `connote count NAME`."
end
