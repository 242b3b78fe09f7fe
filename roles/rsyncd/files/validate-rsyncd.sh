#!/bin/sh
# rsync has no way to test its file, and passes over a line that it does not understand.
# So ask it for its modules, through a pipe, and read its log.
touch log
rsync --rsh="sh -c 'exec rsync --server --daemon --config=$PWD/rsyncd.conf --log-file=$PWD/log .'" localhost:: >/dev/null
status=$?
if grep -iE 'unknown|ignoring|badly formed|global parameter|params\.c|unable to|failed to' log; then
    exit 1
fi
exit $status
