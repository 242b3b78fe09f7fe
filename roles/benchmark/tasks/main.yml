---
- name: Plan the benchmark
  mirrorsmith.node.plan:
    role: benchmark
  register: __benchmark

- name: Say what will be measured
  mirrorsmith.node.show:
    text: >-
      {{ __benchmark.plan.steps | length }} steps, which take about {{ __benchmark.plan.minutes }} min
      once the scratch files are written.

- name: Measure, and report
  ansible.builtin.import_tasks: measure.yml
  when: not ansible_check_mode
