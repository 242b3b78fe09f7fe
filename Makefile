# Each target installs what it lacks. See docs/testing.md.
VENV := $(CURDIR)/.venv
LINK := $(VENV)/collections/ansible_collections/mirrorsmith/node
export PATH := $(VENV)/bin:$(PATH)
export PYTHONPATH := $(CURDIR)/tests:$(VENV)/collections
# ansible-core imports a key type that the cryptography package warns of.
export PYTHONWARNINGS := ignore:DSA is deprecated
# Not $(wildcard), which would remember that .venv was not there when make started.
export MITOGEN_STRATEGY = $(shell echo $(VENV)/lib/*/site-packages/ansible_mitogen/plugins/strategy)

.PHONY: help setup lab images demo demo-stop check docs test test-full main-containers all-containers all-vms bench release clean

help:
	@sed -n 's/^\([a-z-]*\):.*## /make \1\t/p' Makefile | expand -t 16

setup: $(VENV)/installed ## install Ansible and the test tools into .venv

$(VENV)/installed: requirements-dev.txt
	@tests/lab/install-tools python
	@echo "==> Installing Ansible and the test tools into .venv"
	@python3 -m venv $(VENV)
	@$(VENV)/bin/pip install --quiet --requirement $<
	@mkdir -p $(dir $(LINK)) && ln -sfn ../../../.. $(LINK)
	@touch $@

lab: setup
	@tests/lab/install-tools vm docker

images: lab
	$(VENV)/bin/python -m lab images

demo: setup ## mirror a real Debian suite in a throwaway VM, and install from it with apt
	@tests/lab/install-tools vm
	@$(VENV)/bin/python -m lab demo

demo-stop: setup ## remove the demo's VM
	@$(VENV)/bin/python -m lab destroy demo

check: setup ## run the linters and the unit tests
	@tests/lab/install-tools sync
	$(VENV)/bin/yamllint --strict .
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	ANSIBLE_COLLECTIONS_PATH=$(VENV)/collections $(VENV)/bin/ansible-lint </dev/null
	$(VENV)/bin/pytest --quiet tests/unit

docs: setup ## write the roles' READMEs from their argument specs
	$(VENV)/bin/python -m lab.reference

# A scenario, a Debian release and a web server, such as: make scenario-web-12-apache
scenario-%: lab
	MIRROR_RELEASE=$(word 2,$(subst -, ,$*)) MIRROR_SERVER=$(word 3,$(subst -, ,$*)) \
		$(VENV)/bin/molecule --base-config .config/molecule/config.yml test --scenario-name $(firstword $(subst -, ,$*)) </dev/null

# The containers run beside the VM, which keeps one core busy.
test: lab ## what CI runs
	$(MAKE) --jobs=2 check images
	PYTEST_ADDOPTS='-m "not slow"' $(MAKE) --jobs=2 main-containers scenario-storage-13-lighttpd

test-full: lab ## every test of every scenario
	$(MAKE) --jobs=2 check images
	$(MAKE) --jobs=2 --keep-going all-containers all-vms

main-containers:
	$(MAKE) --jobs=1 scenario-web-12-apache scenario-sync-13-lighttpd

all-containers:
	$(MAKE) --jobs=1 main-containers $(addprefix scenario-,web-13-lighttpd web-13-apache web-12-lighttpd sync-12-apache edge-13-lighttpd edge-12-apache \
		traffic-13-lighttpd traffic-12-apache)
	PYTEST_ADDOPTS='-k "hotlink or offload"' $(MAKE) --jobs=1 scenario-traffic-13-apache scenario-traffic-12-lighttpd

all-vms:
	$(MAKE) --jobs=1 $(addprefix scenario-,storage-13-lighttpd storage-12-apache layouts-13-apache fleet-13-lighttpd)

bench: lab ## measure both web servers beside their peers, and shaping, edges and syncs
	$(VENV)/bin/python -m bench $(BENCH)

release: setup ## build the tarball, and check it with galaxy-importer and ansible-test
	tests/lab/release $(CURDIR)/.lab/release

clean: setup ## remove every lab host
	for host in demo web sync bench storage layouts fleet edge traffic; do $(VENV)/bin/python -m lab destroy $$host; done
