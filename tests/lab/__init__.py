"""The test lab: Debian images, and throwaway containers and VMs made from them."""
