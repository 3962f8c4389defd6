local cn = require "connote"
local support = require "support"

local HEAD = [[
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="sv">
  <siteinfo><namespaces>
    <namespace key="0" case="first-letter" />
    <namespace key="1" case="first-letter">Diskussion</namespace>
    <namespace key="6" case="first-letter">Fil</namespace>
    <namespace key="14" case="first-letter">Категория</namespace>
  </namespaces></siteinfo>
]]

local function page(text, title, extra)
  local escaped = text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" })
  local form =
    "<page><title>%s</title>%s<revision><comment>no</comment><text>%s</text></revision></page>\n"
  return form:format(title or "Title", extra or "<ns>0</ns>", escaped)
end

local function dump(...)
  return support.file("dump.xml", HEAD .. table.concat { ... } .. "</mediawiki>\n")
end

local function text_of(corpus)
  local lines = {}
  for words in corpus:lines() do
    lines[#lines + 1] = table.concat(words, " ")
  end
  return table.concat(lines, "|")
end

describe("wiki markup", function()
  for _, case in ipairs {
    { "templates", "a{{x|y={{z|{{{1}}}}}\n|w}}b", "a b" },
    {
      "links",
      "[[cat]]s [[Felis catus|at home]] [[Star Wars: A Hope]]",
      "cats at home star wars a hope",
    },
    {
      "files",
      "a [[File:x.jpg|thumb|A [[b|c]] d]] [[fil:x|y]] [[Bild:x.PNG|mini|z\n|w]] e",
      "a e",
    },
    { "categories", "a[[Category:X|y]][[категория : Х]] [[:Category:X|b]]", "a b" },
    { "other languages", "a [[en:Cat]] [[zh-min-nan:Niau]] [[wikt:cat|b]]", "a b" },
    { "references", 'a<ref name="x">y {{z</ref> b<REF name=x/> c<references />', "a b c" },
    { "comments", "a<!-- {{ <ref> -->b <!-- c", "ab" },
    {
      "tables",
      "a\n{| x\n|-\n| y\n:{|\n|z\n|}\nw\n|}\nb<table><tr><td>v</td></tr></table>",
      "a|b",
    },
    {
      "tables that templates open or close",
      "{{top}}\n|-\n| x\n|}\na\n{|\n|y\n{{end}}\n== H ==\nb",
      "a|b",
    },
    { "formulas and galleries", "a <math>x^{{2}</math> <gallery>\nx.jpg|y\n</gallery> b", "a b" },
    {
      "HTML",
      'H<sub>2</sub>O<br/>a <span style="x">b</span>, 1 <c and d> 2',
      "h2o a b 1 c and d 2",
    },
    {
      "emphasis",
      "''a'' '''b'''s '''''c''''' ''Hamlet'''s\nl'''Iliade''",
      "a bs c hamlet's|l iliade",
    },
    {
      "addresses",
      "[http://x.org/a_b?c=d a [[b|c]]] [https://y.org] d https://z.org/e [//w.org f]",
      "a c d f",
    },
    { "headings, lists and switches", "== H ==\n* a\n#: b __NOTOC__ __INGENTOC__", "a|b" },
    {
      "entities",
      "a&nbsp;b caf&eacute; &Aring;&#229;&#xE5; R&D &Omega; c&#0;d&#xD800;e",
      "a b café ååå r d ω c d e",
    },
    { "nowiki", "<nowiki>{{a}} [[b|c]]</nowiki> [[d]]<nowiki/>e", "a b c de" },
    { "what is never closed", "a {{b [[c <ref>d\ne }} f {{g\nh", "a f g|h" },
    { "short and long words", "i realisationsvinstbeskattning", "i realisationsvinstbeskattning" },
  } do
    it("handles " .. case[1], function()
      assert.equal(case[3], text_of(cn.wikipedia(dump(page(case[2])))))
    end)
  end

  -- Each would take hours if the time were quadratic.
  it("gets through long runs of unbalanced markup", function()
    local pages = { page "first" }
    for piece in
      ("{{ }} [[ ]] <ref> </ref> <ref <!-- {|\n <table> [http://a & ''' a'''a __A < <nowiki>"):gmatch "[^ ]+"
    do
      pages[#pages + 1] = page((piece .. " "):rep(200000))
    end
    local corpus = cn.wikipedia(dump(table.concat(pages), page "last"))
    assert.same({ #pages - 1, 2 }, { corpus.pages.articles, corpus.pages.too_deep })
    assert.equal("|last", text_of(corpus):sub(-5))
  end)

  it("reads any mixture of markup", function()
    local pieces, pages = {}, {}
    local all = "{{ }} { } [[ ]] [ ] | : <ref> </ref> <table> </table> <nowiki> </nowiki> <!-- --> \n {| |} "
      .. "= ' '' http:// // File: .jpg & &#229; &ouml; ; _ __ å A"
    for piece in all:gmatch "[^ ]+" do
      pieces[#pieces + 1] = piece
    end
    math.randomseed(1)
    for i = 1, 5000 do
      local parts = {}
      for j = 1, 40 do
        parts[j] = pieces[math.random(#pieces)]
      end
      pages[i] = page(table.concat(parts))
    end
    assert.equal(5000, cn.wikipedia(dump(table.concat(pages))).pages.articles)
  end)
end)

describe("cn.wikipedia", function()
  it("reads articles only, and says what it left out", function()
    local path = dump(
      page "one",
      page("#OMDIRIGERING [[x]]", "R", '<ns>0</ns><redirect title="x" />'),
      page("talk", "Diskussion:X", "<ns>1</ns>"),
      page("old talk", "Diskussion:X", ""),
      page("#REDIRECT [[x]]", "Old", ""),
      page("two", "Film: Two", "")
    )
    local notices, corpus = support.notices(cn.wikipedia, path)
    assert.equal("one|two", text_of(corpus))
    assert.same(
      { "dump.xml: read 2 articles; left out 2 redirects and 2 pages of other namespaces" },
      notices
    )
  end)

  it("skips bad pages, names them, and reads on", function()
    local function nested(depth)
      return ("{{a|"):rep(depth) .. ("}}"):rep(depth)
    end
    local path = dump(
      page("one" .. nested(200)),
      page(nested(201), "Deep"),
      page("bad \xff byte", "Bytes"),
      page("cut", "Cut"):sub(1, -30),
      page(("x"):rep(5000), "Long"),
      page(("word "):rep(14 << 20), "Huge"),
      page "two"
    )
    local notices, corpus = support.notices(cn.wikipedia, path)
    assert.equal("one|two", text_of(corpus))
    assert.same(
      { articles = 2, redirects = 0, other = 0, damaged = 2, too_deep = 1, too_long = 2 },
      corpus.pages
    )
    assert.matches('2 pages whose XML is damaged; the first is "Bytes"', notices[2])
    assert.matches('1 page .* limit of 200; the first is "Deep"', notices[3])
    assert.matches('the first is "Long"', notices[4])
  end)

  it("refuses a dump that is cut short, unless told", function()
    local path = support.file("cut.xml", HEAD .. page "one")
    assert.matches("1 file is cut short", support.error_of(cn.wikipedia, path))
    assert.equal(1, #cn.wikipedia(path, { partial = true }))
  end)

  it("gives the same for plain, bz2 and multistream dumps on any number of threads", function()
    local pages, next_line = {}, cn.text("speeches"):lines()
    for i = 1, 40 do
      pages[i] = page(table.concat(next_line(), " "))
    end
    local plain = dump(table.concat(pages))
    local single, multiple = support.path "single", support.path "multiple"
    support.shell(("bzip2 -1 <%s >%s"):format(plain, single))
    support.shell(("split -b 50000 --filter=bzip2 %s >%s"):format(plain, multiple))
    local digest = cn.wikipedia(plain, { threads = 1 }):digest()
    for _, path in ipairs { plain, single, multiple } do
      assert.is_true(cn.is_wikipedia(path))
      assert.equal(digest, cn.wikipedia(path, { threads = 1 }):digest())
      assert.equal(digest, cn.wikipedia(path, { threads = 3 }):digest())
    end
    local bytes = support.bytes(single)
    local middle = #bytes // 2
    local flipped = string.char(bytes:byte(middle) ~ 4)
    for _, broken in ipairs {
      bytes:sub(1, middle),
      bytes:sub(1, -2),
      bytes:sub(1, middle - 1) .. flipped .. bytes:sub(middle + 1),
    } do
      assert.matches(
        "damaged or cut short",
        support.error_of(cn.wikipedia, support.file("b", broken))
      )
    end
  end)

  it("tells dumps from text", function()
    local text = support.file("a.xml", "about <mediawiki> dumps")
    assert.is_false(cn.is_wikipedia(text))
    assert.matches("a.xml is not a Wikipedia dump", support.error_of(cn.wikipedia, text))
    assert.matches("read it with cn.wikipedia", support.error_of(cn.text, dump(page "one")))
    assert.matches("no articles in", support.error_of(cn.wikipedia, dump()))
  end)

  it("is a source of connote train", function()
    local path, out = dump(page(("[[red]] green {{x}} blue\n"):rep(50))), support.path "model.cnv"
    local run = support.connote("train", "--wikipedia", path, "--sample", "0", "--out", out)
    assert.equal(0, run.status, run.err)
    assert.same({ "blue", "green", "red" }, cn.load(out):words())
  end)

  support.with_data(it, pending)("gives clean prose from real dumps", function()
    local settings = { tokens = "whitespace", lowercase = false }
    local english = cn.wikipedia(support.data "formats" .. "/enwiki*", settings)
    assert.equal(106, english.pages.articles) -- as gensim finds
    local prose = text_of(english)
    assert.matches("^Anarchism is a political philosophy that advocates self%-governed", prose)
    for _, markup in ipairs { "{{", "}}", "[[", "]]", "<ref", "&nbsp", "''", "http:", "thumb|", "==" } do
      assert.is_nil(prose:find(markup, 1, true), markup)
    end
    local bulgarian = text_of(cn.wikipedia(support.data "formats" .. "/bgwiki*")) -- in UTF-16
    assert.matches(
      "^григорианският календар понякога наричан",
      bulgarian
    )
    assert.is_nil(bulgarian:find "категория")
  end)
end)
