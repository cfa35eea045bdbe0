"""The CPython side of host modules. engine/host/wire.h describes what the two sides say to each other."""
