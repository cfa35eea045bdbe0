#pragma once

// What lies at a cursor, in code that may be half typed.

#include "analysis/program.h"

namespace gatewalk::analysis {

/// The variable whose name the cursor touches, and that occurrence of it.
struct VariableAt {
    const Variable* variable = nullptr;
    const Occurrence* occurrence = nullptr;
};
VariableAt variableAt(const Program& program, uint32_t offset);
/// The attribute whose name the cursor touches, or null.
const syntax::Attribute* attributeAt(const Program& program, uint32_t offset);
/// The innermost call whose parentheses hold the cursor, or null.
const syntax::Call* callAround(const Program& program, uint32_t offset);

/// The part of a word that stands before the cursor.
syntax::Range wordBefore(const syntax::Source& source, uint32_t offset);

/// A version of the program in which the statement at the cursor parses, with a name or a string ending at or after
/// the cursor. Offsets up to the cursor are unchanged.
std::unique_ptr<Program> finishStatement(const Program& program, uint32_t offset);

} // namespace gatewalk::analysis
