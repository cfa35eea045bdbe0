#pragma once

#include "lsp/unit.h"

#include <atomic>
#include <functional>
#include <thread>

namespace gatewalk::lsp {

/// Runs code when the user asks for it, on a thread of its own, under the unit's gates and limits and without tools.
class LensRunner {
public:
    struct Outcome {
        bool failed = false;
        std::string text;
    };

    ~LensRunner() { stop(); }

    /// Runs the steps up to the one at `index` in a fresh interpreter, after stopping any earlier run.
    /// `onDone` is called on the other thread.
    void run(const Unit& unit, size_t index, std::function<void(const Outcome&)> onDone);

private:
    void stop();

    std::atomic<bool> m_cancelled = false;
    std::thread m_thread;
};

} // namespace gatewalk::lsp
