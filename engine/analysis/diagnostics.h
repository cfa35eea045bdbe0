#pragma once

#include "policy/explanation.h"
#include "syntax/text_edit.h"

namespace gatewalk::analysis {

class Program;

enum class Severity : uint8_t {
    /// It would fail if it were reached.
    Error,
    /// A quirk or a doubt.
    Warning,
    /// It would fail, but the code expects that.
    Hint,
};

std::string_view severityName(Severity severity);

/// A change to the code itself.
struct QuickFix {
    std::string title;
    std::vector<syntax::TextEdit> edits;
};

struct Diagnostic {
    syntax::Range range;
    Severity severity = Severity::Error;
    /// "unknown-name", "gate/import", "quirk/for-else-skipped".
    std::string code;
    std::string message;
    /// Names, best first.
    std::vector<std::string> suggestions;
    std::vector<QuickFix> fixes;
    /// For a gate. Its `fix` is the change to the policy.
    std::optional<policy::Block> block;
    policy::Notes notes;
    /// A quirk that only names an error at the same place, so that a person need not be shown both.
    bool repeatsError = false;

    /// The message with its suggestions, and a line for each note.
    std::string fullText() const;
};

/// Every problem that can be seen without running the program, in the order of the text. Leaves out those on a line
/// that ends in `# gatewalk: ignore`, or in `# gatewalk: ignore[CODE, ...]` with their code.
std::vector<Diagnostic> diagnose(const Program& program);

/// Adds that comment for `diagnostic`, where its line can take one.
std::optional<QuickFix> silence(const Program& program, const Diagnostic& diagnostic);

} // namespace gatewalk::analysis
