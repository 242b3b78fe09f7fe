// Written by mirrorsmith.node, which replaces any edit.
// The table has a line for each site and file that is cut off: the MD5 of the two, so no client's text is in it.
const crypto = require("crypto");
const fs = require("fs");

function isBlocked(r) {
    const site = /^https?:\/\/([a-z0-9._-]+)/.exec(r.variables.http_referer.toLowerCase());
    if (!site || site[1] === r.variables.host) {
        return "";
    }
    const key = crypto.createHash("md5").update(site[1] + " ").update(r.rawVariables.uri).digest("hex");
    return fs.readFileSync(r.variables.hotlink_table, "utf8").includes(key + " 1\n") ? "1" : "";
}

export default { isBlocked };
