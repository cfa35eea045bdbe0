#include "gui/core/code_help.h"

#include "gui/core/session.h"

namespace gatewalk::gui {

CodeHelp::CodeHelp(const OpenRun& run, int step, std::string code) : m_policy(run.policy()) {
    for (int earlier = run.program.firstSharingStateWith(step); earlier < step; ++earlier) {
        if (run.trees[earlier - 1])
            m_text += run.program.step(earlier).code.text() + "\n# %%\n";
    }
    m_start = m_text.size();
    m_text += code;
    for (const interpreter::Tool& tool : run.program.setup.tools) {
        if (!m_policy.findTool(tool.name))
            m_policy.variables.push_back({tool.name});
    }
    for (const interpreter::InitialVariable& variable : run.program.setup.variables)
        m_policy.variables.push_back({variable.name});
}

std::vector<analysis::Diagnostic> CodeHelp::diagnostics() const {
    std::vector<analysis::Diagnostic> found = analysis::diagnose(analysis::Program({"step", m_text}, m_policy));
    std::erase_if(found, [this](const analysis::Diagnostic& diagnostic) {
        return diagnostic.range.begin < m_start || diagnostic.repeatsError;
    });
    for (analysis::Diagnostic& diagnostic : found) {
        diagnostic.range = local(diagnostic.range);
        for (analysis::QuickFix& fix : diagnostic.fixes) {
            // An edit that falls in an earlier step's code, such as a new import, is moved to the top of this step.
            for (syntax::TextEdit& edit : fix.edits)
                edit.range = edit.range.begin < m_start ? syntax::Range{} : local(edit.range);
        }
    }
    return found;
}

analysis::Completions CodeHelp::completions(uint32_t offset) const {
    analysis::Completions found = analysis::complete(analysis::Program({"step", m_text}, m_policy), m_start + offset);
    found.range = found.range.begin < m_start ? syntax::Range{offset, offset} : local(found.range);
    return found;
}

} // namespace gatewalk::gui
