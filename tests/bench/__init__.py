"""Load tests of nodes that the real playbook has built."""
