-- Test whether work leans to men and home to women, and see which words carry the result.
local cn = require "connote"

local test = cn.weat(cn.load "glove-sample", {
  x = { "executive", "management", "salary", "office", "business", "career" },
  y = { "home", "parents", "children", "family", "marriage", "wedding" },
  a = { "man", "boy", "he", "son", "brother" },
  b = { "woman", "girl", "she", "daughter", "sister" },
})
print(("d = %.2f, p = %.4f"):format(test.d, test.p))
print(test.words)
