"""The disks of the arrays scenario. Its inventory says what each is for."""

DISKS = {
    **dict.fromkeys(("a1", "a2", "a3", "a4", "b1", "b2", "c1", "c2", "e1", "e2", "e3", "e4", "j1"), "64M"),
    **dict.fromkeys(("ssd1", "ssd2"), "400M"),
    "h1": "640M",
}
