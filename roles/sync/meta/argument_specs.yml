---
argument_specs:
  main:
    short_description: Keep a mirror's repositories in step with their upstreams
    description:
      - >-
        Installs C(mirrorctl), the queue of syncs, the push keys and the front page. A repository that was
        never synced starts at once, in the background. docs/sync.md lists the keys of an entry.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.sync
            sync_repositories:
              - name: debian
                upstream: rsync://upstream.example.org/debian
    options:
      sync_repositories: {type: raw, description: As C(mirror_repositories).}
      sync_root: {type: raw, description: As C(mirror_root).}
      sync_host_name: {type: raw, description: As C(mirror_name).}
      sync_parallel:
        type: raw
        description: >-
          How many repositories may sync at once. The others wait their turn, but for one short sync, which may pass
          long ones.
      sync_check_interval:
        type: raw
        description: The time from one deep check of a repository to the next, or C(never).
      sync_check_rate:
        type: raw
        description: How fast a deep check may read. C(0) means no limit.
      sync_front_page:
        type: raw
        description: Whether to write C(index.html) and C(mirrorz.json) at the root of the tree.
      sync_page_header: {type: raw, description: As C(mirror_listing_header).}
      sync_page_footer: {type: raw, description: As C(mirror_listing_footer).}
      sync_trace_fields:
        type: raw
        description: >-
          For Debian's trace file, any of C(maintainer), C(sponsor), C(country), C(location) and C(throughput).
      sync_names:
        type: raw
        description: For the sync playbook, the repositories to sync. With none, all.
      sync_full:
        type: raw
        description: For the sync playbook, whether to compare every file, whatever the trace says.
      sync_accept_deletions:
        type: raw
        description: For the sync playbook, whether to let one large deletion through. Pass it with C(-e).
      sync_accept_older:
        type: raw
        description: For the sync playbook, whether to go back to an upstream's older state. Pass it with C(-e).
      sync_uid:
        type: raw
        description: >-
          The user id of C(mirror-sync). With none, any free one, or 50873 where a sync host writes the tree over NFS.
          The back-end's value counts for both.
