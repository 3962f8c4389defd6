-- Find the richest and the poorest topics: cluster the words, and project each cluster.
local cn = require "connote"

local model = cn.load "glove-sample"
local clusters = model:graph({ k = 10, threshold = 0.6, limit = 8000 }):clusters()
local words = clusters:join(model:dimension("affluence"):project(clusters), "word")

local topics = words:group("cluster", function(members)
  return {
    size = #members,
    affluence = cn.stats.mean(members:column "projection"),
    words = table.concat(members:head(4):column "word", " "),
  }
end)
local large = topics:filter(function(topic)
  return topic.size >= 10
end)

print(large:sort("affluence", "descending"):head(5))
print(large:sort("affluence"):head(5))
