#!/bin/sh
# vsftpd has no way to test its file. It reads the file first, and then finds that it has no client.
# It says either on the descriptor that would be the client's.
said=$(timeout 60 vsftpd "$PWD/vsftpd.conf" 0>&1)
case $said in
*"must be started from inetd"*) ;;
*)
    echo "${said:-vsftpd would listen by itself, and mirror-ftp.socket does that.}"
    exit 1
    ;;
esac
