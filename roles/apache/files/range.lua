-- Written by mirrorsmith.node, which replaces any edit.
-- mod_cache takes Range off a request that it revalidates. If the origin is then down, or has a newer file, the
-- client would get the whole file in place of its range.

function remember(r)
    -- With If-Range, an Apache origin would send the bytes again, and not say that ours are good.
    if r.headers_in["Range"] and not r.headers_in["If-Range"] then
        r.notes["mirror-range"] = r.headers_in["Range"]
    end
    return apache2.DECLINED
end

function put_back(r)
    if r.notes["mirror-range"] then
        r.headers_in["Range"] = r.notes["mirror-range"]
    end
    return apache2.DECLINED
end
