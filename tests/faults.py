"""Options for starting a process that is to meet a failure."""

import os
import resource
import signal

# A shell's background job would pass on an ignored SIGINT.
HEARS_CTRL_C = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
# Permissions hold for root only without this capability.
OBEYS_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []


def files_end_at(size, kills=False):
    """A write beyond `size` fails as on a full disk, or kills the process in the middle of it."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if kills else signal.SIG_IGN)

    return {"preexec_fn": limit, "restore_signals": False}
