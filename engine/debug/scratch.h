#pragma once

// A copy of one moment of a program, in which any code can run. The program is repeated up to there in an interpreter
// of its own and stopped, and the chosen frame's variables join those of the top level. Libraries' objects are rebuilt
// when they are first asked for something. A call of a tool gets the result that it had in the program, if it was made.

#include "debug/program.h"
#include "debug/snapshot.h"

namespace gatewalk::debug {

/// All of a value, for a viewer.
struct Contents {
    std::string type;
    /// A string as it is, and anything else as its `repr`. Of a failure, the error.
    std::string text;
    bool failed = false;
    /// The first row holds the headings, and the first column the labels. Empty unless the value is like a table.
    std::vector<std::vector<std::string>> table;
    /// A PNG in base 64.
    std::string picture;
};

/// Use it from one thread at a time. Another may set `cancelled`, which ends a call; a copy that was cancelled while it
/// was being made is of no use.
class ScratchCopy {
public:
    /// Every step of `program` has its result. `frame` counts as in `Snapshot::stack`.
    ScratchCopy(const Program& program, Position position, size_t frame, const std::atomic<bool>* cancelled = nullptr);

    /// Runs code in the copy. Its changes are still there at the next call.
    interpreter::StepResult run(const std::string& code, const std::atomic<bool>* cancelled = nullptr);
    /// The attributes of a dotted name, or with none, the variables.
    std::vector<std::string> namesIn(const std::string& owner, const std::atomic<bool>* cancelled = nullptr);
    /// The path's frame is ignored.
    Contents contentsOf(const ValuePath& path, const std::atomic<bool>* cancelled = nullptr);

private:
    interpreter::StepResult look(const std::string& expression, const std::function<void(runtime::Value)>& use,
                                 const std::atomic<bool>* cancelled);

    interpreter::Interpreter m_interpreter;
    interpreter::Journal m_knownResults;
};

} // namespace gatewalk::debug
