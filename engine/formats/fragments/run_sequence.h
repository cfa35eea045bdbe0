#pragma once

#include "formats/code_facts.h"
#include "formats/readers.h"

#include <functional>

namespace gatewalk::formats {

/// Gets a list of fragments that no later line adds to, and the line of the first.
using FragmentReader = std::function<void(const Data& list, size_t line)>;

/// Whether the record is a message, a step or an event.
bool isTurnOfRun(const Data& record);

/// Finds where one run ends and the next begins, in messages, steps or events that come in their order.
class RunSequence {
public:
    RunSequence(FragmentReader reader, const Hints& hints) : m_reader(std::move(reader)), m_hints(hints) {}

    void add(Data fragment, size_t line);
    /// Hands over all that is held.
    void flush();

private:
    struct Lines {
        Data list{.kind = Data::Kind::List};
        size_t first = 0;
    };

    bool startsAnotherRun(const Data& fragment) const;
    bool startsAnotherTask(const Data& fragment) const;
    void closeTask();
    void closeRun();

    FragmentReader m_reader;
    const Hints& m_hints;
    /// The tasks so far that shared an interpreter, and the names that they bound.
    Lines m_run;
    Names m_bound;
    /// The latest task, of which that is not known yet.
    Lines m_task;
    std::optional<double> m_stepNumber;
};

} // namespace gatewalk::formats
