"""The worker: the jailed CPython in which libraries run. Read engine/host/wire.h first, for what the two sides say.

bootstrap.py loads this package, and template.py forks a worker whose `Server` (server.py) then answers requests. For
`np.sum(xs)`, decoding.py makes the function and the list from the message, the server calls the one with the other,
and encoding.py turns the result into the reply. With the reply go notes on the lists that have changed (twins.py).

A rebuilt worker is sent the same messages, and must give the same answers. So objects are numbered in the order in
which they cross (handles.py), and unseeded randomness starts from a seed in the journal (randomness.py).
"""
