---
- name: Work out what should be in force
  mirrorsmith.node.plan:
  register: __verify

- name: Read it back, and download from the node
  mirrorsmith.node.verify:
    plans: "{{ __verify.plans }}"
    strict: "{{ verify_strict }}"
  register: __verify_result

- name: Sum the node up
  mirrorsmith.node.show:
    text: "{{ (__verify.summary + [__verify_result.summary]) | join('\n') }}"
