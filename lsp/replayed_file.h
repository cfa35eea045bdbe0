#pragma once

// What a replay of an open transcript showed. It runs on a thread of its own, in the engine alone unless the user has
// asked for libraries: no tool is called, and no file is read or changed.

#include "analysis/diagnostics.h"
#include "policy/policy.h"

#include <atomic>
#include <future>

namespace gatewalk::lsp {

/// All ranges are in the document.
struct ReplayFacts {
    /// A variable as a step left it.
    struct Value {
        std::string name;
        std::string preview;
        /// The end of the step's last plain assignment to it, if it has one.
        std::optional<uint32_t> assignmentEnd;
    };
    struct Step {
        int run = 0;
        int number = 0;
        syntax::Range code;
        /// Those that it made or changed.
        std::vector<Value> values;
    };

    /// Verdicts and findings.
    std::vector<analysis::Diagnostic> diagnostics;
    std::vector<Step> steps;

    const Step* stepAt(uint32_t offset) const;
    /// "After step 2: 41", for a variable that is mentioned at `offset`; empty if its value is not known.
    std::string describe(std::string_view variable, uint32_t offset) const;
};

class ReplayedFile {
public:
    /// Of `policy`, only how to read logs and `[host]` count.
    ReplayedFile(std::string text, policy::Policy policy);
    ~ReplayedFile() { m_isCancelled = true; }

    /// Empty until `takeArrival` has returned true.
    const ReplayFacts& facts() const { return m_facts; }
    bool isBusy() const { return m_awaited.valid(); }
    bool takeArrival();

private:
    ReplayFacts m_facts;
    std::atomic<bool> m_isCancelled = false;
    std::future<ReplayFacts> m_awaited;
};

} // namespace gatewalk::lsp
