"""The disks of the arrays scenario, of every kind that the lab has. Its inventory says what each is for."""

DISKS = {
    **{"a1": "64M", "a2": "65M", "sas3": "64M", "sas3-again": "64M", "ata4": "66M"},
    **dict.fromkeys(("b1-4k", "b2-4k", "c1", "virtio2", "e1", "e2", "e3", "e4-4k", "j1"), "64M"),
    **{"nvme1": "400M", "nvme2-4k": "404M"},
    "h1": "640M",
}
