#pragma once

// Some files give each message, step, event or span a line of its own. Those are gathered until a run is whole.

#include "transcript/input/data.h"

#include <functional>

namespace gatewalk::transcript {

bool isFragment(const Data& record);

class Fragments {
public:
    /// Gets a list of fragments that no later line adds to, and the line of the first.
    using Reader = std::function<void(const Data& list, size_t line)>;

    explicit Fragments(Reader reader) : m_reader(std::move(reader)) {}

    void add(Data fragment, size_t line);
    /// Hands over all that is held.
    void flush();

private:
    bool startsAnotherRun(const Data& fragment) const;
    void releaseFinishedTraces();

    Reader m_reader;
    Data m_held{.kind = Data::Kind::List};
    std::vector<size_t> m_lines;
    /// How many were left after the last look for finished traces.
    size_t m_leftOver = 0;
};

} // namespace gatewalk::transcript
