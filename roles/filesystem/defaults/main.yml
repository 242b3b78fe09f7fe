---
filesystem_volumes: "{{ mirror_volumes }}"
filesystem_wipe: "{{ mirror_wipe }}"
filesystem_adopt: "{{ mirror_adopt }}"
