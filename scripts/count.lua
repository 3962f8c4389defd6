-- Count the word pairs in Google Books Ngrams shards, for training
local cn = require "connote"

local args = cn.command {
  about = "Count the word pairs in Google Books Ngrams shards, for `connote train --counts`.",
  options = {
    {
      "files",
      type = "string",
      many = true,
      positional = true,
      required = true,
      help = "shards: files, folders, globs, or - for standard input",
    },
    {
      "out",
      type = "string",
      required = true,
      value = "PATH",
      help = "the file to write; with --periods, a folder that gets FIRST-LAST.counts for each",
    },
    { "merge", type = "boolean", help = "the files are saved counts: add them up" },
    cn.options.of.periods,
    cn.options.of.ngrams,
    cn.options.of.counting,
  },
  example = "connote count 'shards/*.gz' --years 2000-2009 --out books.counts",
}

if args.merge and (args.years or args.periods or args.tags ~= "skip" or not args.lowercase) then
  error("--merge keeps the years, tags and case that the files were counted with", 0)
end
if args.periods then
  cn.files.make_folder(args.out)
end
cn.files.check_writable(args.periods and args.out .. "/period.counts" or args.out)

local settings = cn.options.pick(args, cn.options.of.ngrams)
settings.periods, settings.part = args.periods, args.part
local result = args.merge and cn.load_counts(args.files) or cn.ngrams(args.files, settings)

for i, counts in ipairs(args.periods and result or { result }) do
  local path = args.periods and ("%s/%s.counts"):format(args.out, counts.name) or args.out
  counts:save(path)
  print(("%s%s: %s\n"):format(i > 1 and "\n" or "", path, counts))
  print(counts:row_kinds())
  print()
  print(counts:tokens_by_year())
end
