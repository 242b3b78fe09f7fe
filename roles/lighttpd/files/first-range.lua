-- Written by mirrorsmith.node, which replaces any edit.
local headers = lighty.r.req_header
headers["Range"] = headers["Range"]:match("^[^,]*")
return 0
