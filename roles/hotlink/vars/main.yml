---
__hotlink_output: /var/lib/mirror/web/hotlink
