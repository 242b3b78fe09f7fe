-- Written by mirrorsmith.node, which replaces any edit.
-- Of a crowd on a file that is not cached, one request fetches it and the others wait to be served from the cache.
local LOCKS = "/run/mirror-apache/fill-"
local SECOND = 1000000
-- Only a process that crashed leaves a lock this old.
local ABANDONED = 6 * 3600 * SECOND

-- Where mod_cache_disk keeps a key's body: under its MD5, in a base64 of its own.
local function body_of(r, digest)
    local bytes = digest:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end)
    local name = r:base64_encode(bytes):sub(1, 22):gsub("[+/]", { ["+"] = "_", ["/"] = "@" })
    return ("%s/%s/%s/%s.data"):format(r.subprocess_env["MIRROR_STORE"], name:sub(1, 1), name:sub(2, 2), name:sub(3))
end

function wait_or_lead(r)
    -- The answer to a Range request or a query is never stored, so such a request fills nothing.
    if r.method ~= "GET" or r.headers_in["Range"] or r.args or r.uri:find("^/%.mirror/") or r.uri:find("/$") then
        return apache2.DECLINED
    end
    local digest = r:md5("http://edge" .. r.uri .. "?")
    local body, lock, arrived = body_of(r, digest), LOCKS .. digest, r:clock()
    while not r:stat(body) do
        if r:mkdir(lock) then
            r.notes["mirror-fill"] = lock
            break
        end
        local held = r:stat(lock)
        local waited = r:clock() - math.min(arrived, held and held.mtime or arrived)
        if waited > ABANDONED then
            r:rmdir(lock)
        elseif waited >= tonumber(r.subprocess_env["MIRROR_FILL_WAIT"]) * SECOND then
            r.headers_in["Cache-Control"] = "no-store" -- A second copy would only fill the disk.
            break
        end
        r.usleep(SECOND // 20)
    end
    return apache2.DECLINED
end

function release(r)
    if r.notes["mirror-fill"] then
        r:rmdir(r.notes["mirror-fill"])
    end
    return apache2.DECLINED
end
