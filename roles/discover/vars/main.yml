---
__discover_title: >-
  {{ 'No inventory was asked for.' if __discover_written is skipped
     else 'The inventory is in ' ~ __discover.paths.inventory if __discover_written is changed
     else __discover.paths.inventory ~ ' is there already, and is left as it is. Set discover_inventory to another.' }}
