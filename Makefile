# Each target installs what it lacks. See docs/testing.md.
VENV := $(CURDIR)/.venv
export PATH := $(VENV)/bin:$(PATH)
export PYTHONPATH := $(CURDIR)/tests:$(CURDIR)/.config/collections
# ansible-core imports a key type that the cryptography package warns of.
export PYTHONWARNINGS := ignore:DSA is deprecated
SERVERS := $(notdir $(patsubst %/server.toml,%,$(wildcard roles/*/server.toml)))

.PHONY: help setup lab images demo demo-stop check docs test test-full main-containers main-others all-containers all-vms bench tarball release clean

help:
	@sed -n 's/^\([a-z-]*\):.*## /make \1\t/p' Makefile | expand -t 16

setup: $(VENV)/installed ## install Ansible and the test tools into .venv

$(VENV)/installed: requirements-dev.txt
	@tests/lab/install-tools python
	@echo "==> Installing Ansible and the test tools into .venv"
	@python3 -m venv $(VENV)
	@$(VENV)/bin/pip install --quiet --requirement $<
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
	ANSIBLE_COLLECTIONS_PATH=$(CURDIR)/.config/collections $(VENV)/bin/ansible-lint </dev/null
	$(VENV)/bin/pytest --quiet tests/unit

docs: setup ## write the roles' defaults, argument specs and READMEs from the schema
	$(VENV)/bin/python -m lab.reference

# A scenario, a Debian release and a web server, such as: make scenario-web-12-apache
scenario-%: lab
	MIRROR_RELEASE=$(word 2,$(subst -, ,$*)) MIRROR_SERVER=$(word 3,$(subst -, ,$*)) \
		$(VENV)/bin/molecule test --scenario-name $(firstword $(subst -, ,$*)) </dev/null

# Two lanes, with one VM at a time, which keeps one core busy.
test: lab ## what CI runs
	$(MAKE) --jobs=2 check images tarball
	PYTEST_ADDOPTS='-m "not slow"' $(MAKE) --jobs=2 main-containers main-others

test-full: lab ## every test of every scenario
	$(MAKE) --jobs=2 check images tarball
	$(MAKE) --jobs=2 --keep-going all-containers all-vms

main-containers:
	$(MAKE) --jobs=1 $(addprefix scenario-,web-12-apache sync-13-lighttpd edge-13-lighttpd)

main-others:
	$(MAKE) --jobs=1 $(addprefix scenario-,storage-13-lighttpd stranger-13 default-13 traffic-13-lighttpd)

all-containers:
	$(MAKE) --jobs=1 $(foreach server,$(SERVERS),scenario-web-13-$(server) scenario-web-12-$(server))
	$(MAKE) --jobs=1 scenario-default-13 scenario-default-12
	$(MAKE) --jobs=1 $(foreach name,sync edge traffic,scenario-$(name)-13-lighttpd scenario-$(name)-12-apache)
	$(MAKE) --jobs=1 scenario-edge-13-nginx scenario-edge-12-nginx scenario-sync-13-nginx
	PYTEST_ADDOPTS='-k "hotlink or offload"' $(MAKE) --jobs=1 scenario-traffic-13-apache scenario-traffic-12-lighttpd scenario-traffic-13-nginx scenario-traffic-12-nginx

all-vms:
	$(MAKE) --jobs=1 $(addprefix scenario-,storage-13-lighttpd storage-12-apache stranger-13 arrays-13-apache fleet-13-lighttpd fleet-13-nginx)
	$(MAKE) scenario-installer-13 MIRROR_FIRMWARE=uefi
	$(MAKE) scenario-installer-13 MIRROR_FIRMWARE=bios

bench: lab ## measure the web servers beside their peers, and shaping, edges and syncs
	$(VENV)/bin/python -m bench $(BENCH)

tarball: setup ## build the tarball, and check it with galaxy-importer
	tests/lab/release import $(CURDIR)/.lab/release

release: tarball ## also check it with ansible-test
	tests/lab/release sanity $(CURDIR)/.lab/release

clean: setup ## remove every lab host
	for host in demo bench $(notdir $(patsubst %/molecule.yml,%,$(wildcard molecule/*/molecule.yml))); do $(VENV)/bin/python -m lab destroy $$host; done
