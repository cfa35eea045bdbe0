#include "base/interruption.h"

#include <cstdio>

namespace gatewalk {
namespace {

std::atomic<std::atomic<bool>*> currentFlag;
std::atomic<int> received;

} // namespace

Interruption::Interruption(std::atomic<bool>& flag) {
    currentFlag = &flag;
    struct sigaction action = {};
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    action.sa_handler = [](int number) {
        received = number;
        *currentFlag = true;
    };
    for (size_t i = 0; i < std::size(kSignals); ++i) {
        sigaction(kSignals[i], nullptr, &m_before[i]);
        if (m_before[i].sa_handler != SIG_IGN)
            sigaction(kSignals[i], &action, nullptr);
    }
}

Interruption::~Interruption() {
    for (size_t i = 0; i < std::size(kSignals); ++i)
        sigaction(kSignals[i], &m_before[i], nullptr);
    if (received != 0) {
        std::fflush(stdout);
        std::raise(received);
    }
}

} // namespace gatewalk
