---
mirror_nodes:
  hosts:
    node:
      ansible_user: admin
      mirror_downloads: 10k
      mirror_listing_header: !unsafe 'Tom & "Jerry" <b>{{ 7 * 7 }}</b> ${HOME} %h'
      mirror_listing_footer: "Run by Zoë\nSecond line"
