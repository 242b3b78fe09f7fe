-- Written by mirrorsmith.node, which replaces any edit.
-- mod_cache takes these headers off a request that it revalidates. If the origin is then down, or has a newer
-- file, the client would get the whole file in place of its range.
local HEADERS = { "Range", "If-Range" }

function remember(r)
    for _, name in ipairs(HEADERS) do
        if r.headers_in[name] then
            r.notes["mirror-" .. name] = r.headers_in[name]
        end
    end
    return apache2.DECLINED
end

function put_back(r)
    for _, name in ipairs(HEADERS) do
        if r.notes["mirror-" .. name] then
            r.headers_in[name] = r.notes["mirror-" .. name]
        end
    end
    return apache2.DECLINED
end
