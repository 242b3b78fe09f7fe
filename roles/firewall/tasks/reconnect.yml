---
# Included, not imported, because reset_connection takes no condition.
- name: Drop the connection that was made under the old rules
  ansible.builtin.meta: reset_connection

- name: Wait for a new one, or for the old rules to come back
  ansible.builtin.wait_for_connection:
    timeout: "{{ __firewall_final.plan.trial + 120 }}"
