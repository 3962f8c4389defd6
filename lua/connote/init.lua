-- connote: measure culture with word vectors. This file lists the public names.
local system = require "connote.core.system"

---@class connote
local cn = {}

---@type string
cn.version = system.version()

---Sets how many threads calls use by default, and returns that number. Results do not depend on it.
---@param count? integer
---@return integer
function cn.threads(count)
  return system.threads(count)
end

-- Models
cn.load = require("connote.model.formats").load
cn.periods = require("connote.model.formats").periods
cn.check_model_path = require("connote.model.formats").check_path
cn.vector = require("connote.vector").new

-- Search, and models made from models
require "connote.model.search"
require "connote.model.derive"
require "connote.model.listed"
require "connote.model.evaluate"

-- Corpora and training
cn.text = require("connote.corpus").text
require "connote.documents"
cn.load_corpus = require("connote.corpus").load
cn.wikipedia = require("connote.wikipedia").read
cn.is_wikipedia = require("connote.wikipedia").recognise
cn.train = require("connote.train").train
cn.train_cached = require("connote.trained").model

-- Counts of n-grams
cn.ngrams = require("connote.ngrams").count
cn.load_counts = require("connote.ngrams").load

-- Whichever of those a command line names
cn.source = require("connote.source").read

-- Downloads
cn.catalogue = require("connote.catalogue").list
cn.fetch = require("connote.catalogue").get

-- Cultural dimensions
require "connote.model.dimension"
require "connote.model.dimension_checks"
cn.space = require("connote.space").new
cn.weat = require("connote.weat").test
cn.pairs = require("connote.lists").pairs
cn.words = require("connote.lists").words
cn.survey = require("connote.survey").check
cn.ratings = require "connote.ratings"

-- Overlap of associates
require "connote.model.overlap"
-- Mappings between languages and periods
cn.align = require("connote.align").align
cn.load_mapping = require("connote.align").load_mapping
cn.split_dictionary = require("connote.align").split_dictionary
cn.compare_mappings = require("connote.align").compare_mappings

-- Sweeps and ensembles
cn.sweep = require("connote.sweep").run
cn.ensemble = require("connote.ensemble").new
require "connote.ensemble.answers"

-- Change over time
cn.drift = require("connote.drift").new

-- Graphs
require "connote.model.graph"

-- Tables and statistics
cn.frame = require("connote.frame").new
cn.read = require("connote.read").table
cn.read_pairs = require("connote.read").pairs
cn.read_words = require("connote.read").words
cn.stats = require "connote.stats"

-- Figures and reports
cn.plot = require "connote.plot"

-- Scripts
cn.command = require("connote.command").parse
cn.recipe = require("connote.recipe").start
---Runs the recipe that is recorded in a folder again, and compares the results. It raises if an input
---has changed or the recipe fails. Unless `trust` is set, the recipe can read only its inputs and
---write only its results.
---@param folder string the `--out` of an earlier run
---@param options? { inputs: string|string[]?, out: string?, trust: boolean?, threads: integer? }
---@return connote.Frame verdicts of `result`, `verdict` ("identical", "equal within rounding" or "different") and `remark`
function cn.replay(folder, options)
  return require("connote.replay").run(folder, options)
end
cn.options = require "connote.options"
cn.log = require "connote.log"
cn.files = require "connote.files"

return cn
