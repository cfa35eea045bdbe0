#pragma once

#include "analysis/diagnostics.h"
#include "analysis/features/completion.h"

namespace gatewalk::gui {

struct OpenRun;

/// The language server's analysis of one step's code, which sees the variables of the steps before it.
/// Ranges are in that code alone.
class CodeHelp {
public:
    CodeHelp(const OpenRun& run, int step, std::string code);

    std::vector<analysis::Diagnostic> diagnostics() const;
    analysis::Completions completions(uint32_t offset) const;

private:
    syntax::Range local(syntax::Range range) const { return {range.begin - m_start, range.end - m_start}; }

    std::string m_text;
    uint32_t m_start = 0;
    policy::Policy m_policy;
};

} // namespace gatewalk::gui
