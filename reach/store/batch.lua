-- Runs a group of batches. ARGV[1] is JSON: a list of batches, each a list of [name, arguments...].
-- ARGV[2] is the id that the store had when the client last looked.
-- A binary value is given as its place in ARGV. Numbers cross as text: Redis cuts a float's fraction.
if redis.call('GET', 'reach:id') ~= ARGV[2] then return redis.error_reply('CHANGED The store has another id.') end

-- ARGV[3] is a key of the client's, and ARGV[4] counts its failures. A group that it gave up on may still be on
-- its way, and must not run after a later one, which may have looked for its effects and found none.
local failures, known = tonumber(ARGV[4]), tonumber(redis.call('GET', ARGV[3]) or 0)
if failures < known then return redis.error_reply('LATE The client has given up on this group.') end
-- A full store refuses this, and must still be read.
if failures > known then redis.pcall('SET', ARGV[3], ARGV[4], 'EX', 24 * 3600) end

local clock = redis.call('TIME')
local micros = clock[1] * 1e6 + clock[2]
local now = micros / 1e6
local run = {}

local function text(number) return string.format('%.17g', number) end
local function millis(seconds) return text(math.ceil(math.min(seconds, 1e10) * 1000)) end
local function value(place) return place > 0 and ARGV[place] end

local function set(key, bytes, ttl)
  if bytes and ttl > 0 then redis.call('SET', key, bytes, 'PX', millis(ttl)) else redis.call('DEL', key) end
end

-- Each returns its result, and whether the batch stops.
function run.Get(key) return redis.call('GET', key) end

function run.Put(key, place, ttl) set(key, value(place), ttl) end

function run.Claim(key, place, ttl)
  local held = redis.call('GET', key)
  if held then return held, true end
  set(key, value(place), ttl)
end

function run.Swap(key, expected, place, ttl)
  if redis.call('GET', key) ~= value(expected) then return 0, true end
  set(key, value(place), ttl)
  return 1
end

function run.Take(key) return redis.call('GETDEL', key) end

function run.Count(key, by, ttl)
  redis.call('INCRBY', key, by)
  local count = redis.call('GET', key)
  redis.call('PEXPIRE', key, millis(ttl))
  return count
end

function run.Bucket(key, per_second, burst)
  local tokens, since = burst, now
  local state = redis.call('GET', key)
  if state then tokens, since = string.match(state, '(%S+) (%S+)') end
  tokens = math.min(burst, tokens + math.max(0, now - since) * per_second)
  if tokens < 1 then return text((1 - tokens) / per_second) end
  set(key, text(tokens - 1) .. ' ' .. text(now), burst / per_second)
  return '0'
end

function run.Schedule(queue, item, due)
  if due then redis.call('ZADD', queue, due, item) else redis.call('ZREM', queue, item) end
end

function run.Peek(queue, limit, offset)
  return limit > 0 and redis.call('ZRANGE', queue, text(offset), text(offset + limit - 1)) or {}
end

function run.QueueSize(queue) return redis.call('ZCARD', queue) end

function run.Lease(queue, seconds, limit)
  local items = redis.call('ZRANGEBYSCORE', queue, '-inf', text(now), 'LIMIT', 0, limit)
  for _, item in ipairs(items) do redis.call('ZADD', queue, text(now + seconds), item) end
  return items
end

-- An entry is a key of its own, named by its time in microseconds. Each tag is a sorted set of such times.
function run.Append(log, place, ttl, tags, at)
  local head = redis.call('HMGET', log, 'last', 'longest')
  local last = math.max(micros, (head[1] or 0) + 1)
  local time = at and math.min(math.floor(at * 1e6), micros) or last
  while redis.call('EXISTS', log .. ':' .. text(time)) == 1 do time = time + 1 end
  local id = text(time)
  local longest = math.max(ttl, head[2] or 0)
  local life, expired = millis(longest), text(micros - longest * 1e6)
  redis.call('HSET', log, 'last', text(last), 'longest', text(longest))
  redis.call('PEXPIRE', log, life)
  set(log .. ':' .. id, value(place), at and ttl - (micros - time) / 1e6 or ttl)
  for _, tag in ipairs(tags) do
    redis.call('ZADD', log .. tag, id, id)
    redis.call('PEXPIRE', log .. tag, life)
    redis.call('ZREMRANGEBYSCORE', log .. tag, '-inf', '(' .. expired)
  end
end

function run.ReadLog(log, tag, limit, before, oldest_first)
  local found, high, low = {}, '(' .. before, '-inf'
  while #found < limit do
    local ids = oldest_first and redis.call('ZRANGEBYSCORE', log .. tag, low, high, 'LIMIT', 0, limit - #found)
      or redis.call('ZREVRANGEBYSCORE', log .. tag, high, low, 'LIMIT', 0, limit - #found)
    if #ids == 0 then break end
    for _, id in ipairs(ids) do
      local entry = redis.call('GET', log .. ':' .. id)
      -- Expired entries gather at the old end, where each later read would pass them again.
      if entry then found[#found + 1] = {id, entry} elseif oldest_first then redis.call('ZREM', log .. tag, id) end
    end
    if oldest_first then low = '(' .. ids[#ids] else high = '(' .. ids[#ids] end
  end
  return found
end

function run.Remove(log, entries)
  for id in pairs(entries) do
    if redis.call('EXISTS', log .. ':' .. id) == 0 then return 0, true end
  end
  for id, tags in pairs(entries) do
    redis.call('DEL', log .. ':' .. id)
    for _, tag in ipairs(tags) do redis.call('ZREM', log .. tag, id) end
  end
  return 1
end

function run.LogSize(log, up_to) return math.min(up_to, redis.call('ZCARD', log .. '\n')) end

local function run_batch(ops)
  local results = {}
  for place, op in ipairs(ops) do
    local result, stop = run[op[1]](unpack(op, 2))
    results[place] = result or false
    if stop then break end
  end
  return results
end

-- A batch that fails gives its error as text, and does not fail its neighbours.
local outcomes = {}
for place, ops in ipairs(cjson.decode(ARGV[1])) do
  local ok, outcome = pcall(run_batch, ops)
  outcomes[place] = ok and outcome or type(outcome) == 'table' and outcome.err or tostring(outcome)
end
return outcomes
