-- Train word vectors on text or n-grams
local cn = require "connote"

local args = cn.command {
  about = "Trains skip-gram word vectors, with the same result on any number of threads.",
  example = "connote train --text 'novels/*.txt' --epochs 5 --out novels.cnv",
  options = {
    { "text", many = true, required = true, value = "GLOB", help = "text files or folders" },
    { "out", required = true, value = "FILE", help = "the model: .cnv, .bin, .txt or .vec" },
    cn.options.of.train,
    cn.options.of.text,
  },
}

cn.check_model_path(args.out)
local source = cn.text(args.text, cn.options.pick(args, cn.options.of.text))
cn.log.note(tostring(source))
local model = cn.train(source, cn.options.pick(args, cn.options.of.train))
model:save(args.out)
print(("%s: %s"):format(args.out, cn.log.count(#model, "word")))
