-- Draw a word's neighbourhood on its two principal components: connote map.lua [WORD]
local cn = require "connote"

local word = arg[1] or "music"
local model = cn.load "glove-sample"
local neighbours = model:nearest(word, 40, { keep_query = true }):column "word"
local places = model:pca(2, { words = neighbours }):apply(neighbours)

local figure = cn.plot.scatter(places, { x = "pc1", y = "pc2", label = "word", title = word })
print(figure:save "map.html")
