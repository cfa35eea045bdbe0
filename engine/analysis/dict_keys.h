#pragma once

#include "analysis/program.h"

namespace gatewalk::analysis {

struct DictKeys {
    std::vector<std::string> names;
    /// Nothing in the program can add another, and none of its reads tests for one.
    bool areAll = false;
};

/// The string keys of a variable that holds a dict display, or that runs through a list of them.
DictKeys keysOf(const Program& program, const syntax::Node& expression);

} // namespace gatewalk::analysis
