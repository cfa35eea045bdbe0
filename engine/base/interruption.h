#pragma once

#include <atomic>
#include <csignal>
#include <iterator>

namespace gatewalk {

/// While one exists, Ctrl-C, SIGTERM and SIGHUP only set a flag, so that there is time to clean up. The program then
/// dies of that signal when it is destroyed, or of a second one of the same kind at once.
class Interruption {
public:
    explicit Interruption(std::atomic<bool>& flag);
    Interruption(const Interruption&) = delete;
    ~Interruption();

private:
    static constexpr int kSignals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction m_before[std::size(kSignals)] = {};
};

} // namespace gatewalk
