#pragma once

#include "interpreter/step_result.h"
#include "lsp/dap/channel.h"

namespace gatewalk::dap {

/// The message, and the notes that every front shows with it.
std::string explanationOf(const policy::Block& block);
std::string explanationOf(const policy::Quirk& quirk);
std::string explanationOf(const interpreter::StepError& error);

/// Shows what the program prints and what its steps come to, each once, however often the debugger passes it.
class Console {
public:
    explicit Console(Channel& channel) : m_channel(channel) {}

    /// `output` is all that the step has printed so far.
    void reach(int step, std::string_view output);
    void finish(int step, const interpreter::StepResult& result);
    void note(const std::string& text) { say("console", text); }

private:
    void say(const char* category, const std::string& text);

    Channel& m_channel;
    int m_step = 1;
    size_t m_shownBytes = 0;
    bool m_isMidLine = false;
};

} // namespace gatewalk::dap
