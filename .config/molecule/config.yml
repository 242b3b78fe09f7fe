---
# What every scenario shares. MIRROR_RELEASE and MIRROR_SERVER choose what it runs.
prerun: false
ansible:
  env:
    ANSIBLE_CONFIG: ${MOLECULE_PROJECT_DIRECTORY}/ansible.cfg
    ANSIBLE_COLLECTIONS_PATH: ${MOLECULE_PROJECT_DIRECTORY}/.config/collections
    # Mitogen would overrule the lab's ssh_config, where each host is new.
    ANSIBLE_HOST_KEY_CHECKING: "false"
  executor:
    backend: ansible-playbook
    args:
      ansible_playbook:
        - --inventory=${MOLECULE_SCENARIO_DIRECTORY}/inventory
  playbooks:
    create: ../shared/create.yml
    converge: ../shared/converge.yml
    destroy: ../shared/destroy.yml
verifier:
  name: testinfra
  options:
    v: true
    x: true
    durations: "5"
scenario:
  test_sequence: [destroy, create, check, converge, idempotence, verify, destroy]
