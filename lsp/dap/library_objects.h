#pragma once

// The parts of a library's object. Asking for them could change the object, so it is done in a copy of the moment.

#include "debug/debugger.h"
#include "debug/scratch.h"

namespace gatewalk::dap {

class LibraryObjects {
public:
    struct Part {
        std::string name;
        std::string value;
        /// The number of a table's row that has cells of its own, or 0.
        size_t row = 0;
    };

    /// The rows of a table or an array, or with `row` its cells. Of any other object, its public data attributes.
    std::vector<Part> partsOf(const debug::Debugger& debugger, const debug::ValuePath& path, size_t row);
    /// Call it when the program moves.
    void forget();

private:
    /// By frame.
    std::map<size_t, debug::ScratchCopy> m_scratches;
    std::map<std::tuple<size_t, std::string, std::vector<size_t>>, debug::Contents> m_contents;
};

} // namespace gatewalk::dap
