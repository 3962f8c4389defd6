-- Train word vectors on text, Wikipedia or n-grams
local cn = require "connote"

local args = cn.command {
  about = "Trains skip-gram word vectors, with the same result on any number of threads.",
  example = "connote train --text 'novels/*.txt' --epochs 5 --out novels.cnv",
  options = {
    { "text", many = true, value = "GLOB", help = "text files or folders" },
    { "wikipedia", many = true, value = "GLOB", help = "Wikipedia dumps (pages-articles)" },
    { "ngrams", many = true, value = "GLOB", help = "Google Books Ngrams: shards, or a name" },
    { "counts", many = true, value = "FILE", help = "counts saved by `connote count`" },
    { "out", required = true, value = "FILE", help = "the model: .cnv, .bin, .txt, .vec or .csv" },
    { "partial", type = "boolean", help = "accept counts that lack shards, or a shortened dump" },
    cn.options.of.train,
    cn.options.of.text,
    cn.options.of.ngrams,
  },
}

local sources = 0
for _, name in ipairs { "text", "wikipedia", "ngrams", "counts" } do
  sources = sources + (args[name] and 1 or 0)
end
local phrases = args.phrases or args.phrase_min_count ~= 5 or args.phrase_threshold ~= 10
if sources ~= 1 then
  error("give one of --text, --wikipedia, --ngrams and --counts; see connote train --help", 0)
elseif not args.ngrams and (args.years or args.tags ~= "skip") then
  error("--years and --tags apply to --ngrams only", 0)
elseif not args.text and args.encoding then
  error("--encoding applies to --text only", 0)
elseif not (args.text or args.wikipedia) and (phrases or args.tokens ~= "words") then
  error("--phrases and --tokens apply to --text and --wikipedia only", 0)
elseif args.partial and not (args.counts or args.wikipedia) then
  error("--partial applies to --counts and --wikipedia only", 0)
elseif args.counts and not args.lowercase then
  error("saved counts keep their case; give --no-lowercase to connote count", 0)
end

cn.check_model_path(args.out)
local source = args.text and cn.text(args.text, cn.options.pick(args, cn.options.of.text))
  or args.wikipedia and cn.wikipedia(args.wikipedia, cn.options.pick(args, cn.options.of.wikipedia))
  or args.ngrams and cn.ngrams(args.ngrams, cn.options.pick(args, cn.options.of.ngrams))
  or cn.load_counts(args.counts, { partial = args.partial })
cn.log.note(tostring(source))
local model = cn.train(source, cn.options.pick(args, cn.options.of.train))
model:save(args.out)
print(("%s: %s"):format(args.out, cn.log.count(#model, "word")))
