-- The tokeniser, with phrases and encodings.
local cn = require "connote"
local trial = require "fuzz.trial"

return function(bytes)
  local corpus <close> = trial.call(cn.text, trial.file("text", bytes), {
    tokens = trial.choose(bytes, "words", "words", "whitespace"),
    lowercase = trial.choose(bytes, true, false),
    encoding = trial.choose(bytes, nil, nil, nil, nil, nil, "ISO-8859-1", "UTF-16"),
    phrases = trial.choose(bytes, nil, nil, nil, nil, 1),
    threads = 1,
  })
  if corpus then
    trial.use_corpus(corpus)
    for _, row in ipairs(corpus:vocabulary()) do
      assert(utf8.len(row.word) and not row.word:find "[ \t\r\n]", "a token is not a word")
    end
  end
end
