-- Two made-up languages. "English" has 20 topics of 12 words; "Swedish" is English turned, with
-- noise that grows from topic to topic, and has no words at all for the last topic.
local cn = require "connote"

local TOPICS, WORDS, SIZE = 20, 12, 32

return function(folder)
  local random, english, swedish, dictionary = cn.stats.random(5), {}, {}, {}
  local function noisy(numbers, spread)
    local made = {}
    for d = 1, SIZE do
      made[d] = (numbers[d] or 0) + spread * (random:number() - 0.5)
    end
    return made
  end
  local centres = {}
  for topic = 1, TOPICS do
    centres[topic] = noisy({ [topic] = 1 }, 0)
  end
  for word = 1, WORDS do
    for topic = 1, TOPICS do
      local name = topic == 1 and word == 1 and "</script><b>=1" or ("t%dw%d"):format(topic, word)
      local numbers = noisy(centres[topic], 0.35)
      table.insert(english, name .. " " .. table.concat(numbers, " "))
      if topic < TOPICS then
        local turned = noisy(numbers, 0.01 * topic)
        table.insert(turned, -table.remove(turned, 1))
        table.insert(swedish, "å" .. name .. " " .. table.concat(turned, " "))
        table.insert(dictionary, "å" .. name .. "\t" .. name)
      end
    end
  end
  for name, lines in pairs { ["en.txt"] = english, ["sv.txt"] = swedish, ["sv-en.tsv"] = dictionary } do
    cn.files.write(folder .. "/" .. name, table.concat(lines, "\n") .. "\n")
  end
end
