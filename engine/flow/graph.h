#pragma once

// What a run did, as facts that each name the earlier facts they rest on. After
//
//     price = 4
//     if price > 3:
//         total = price * 2
//
// the fact of line 3 has two causes: the fact of line 1, whose value it read, and the branch of line 2, which let it
// run.

#include "runtime/place.h"

#include <cstdint>
#include <span>
#include <vector>

namespace gatewalk::flow {

/// Facts are numbered from 1 in the order in which they came about; 0 is none.
using FactId = uint32_t;

struct Fact {
    enum class Kind : uint8_t {
        /// One execution of a statement, or of a part of one, such as an argument.
        Code,
        /// A decision: the test of an `if`, a turn of a loop, the choice of a handler.
        Branch,
        Tool,
        /// A clock reading, entropy, or a file that the code did not write.
        Input,
        Quirk,
        /// A variable that the host gave. It has no place.
        Given,
    };

    enum class Input : uint8_t { Clock, Entropy, File };

    bool is(Input input) const { return kind == Kind::Input && detail == static_cast<uint32_t>(input); }

    runtime::Place place;
    /// The step that was running, which for a function's body need not be the one that defined it.
    int step = 0;
    Kind kind = Kind::Code;
    /// Of a tool, the number of its call within the step; of an input, which `Input` it is.
    uint32_t detail = 0;
    /// How many operations that step had counted.
    uint64_t operation = 0;
};

struct Cause {
    uint32_t fact : 31;
    /// The code needs it in order to run, but the value does not depend on it: an argument that was never read.
    uint32_t isOnlyNeeded : 1;
};

class Graph {
public:
    FactId add(const Fact& fact, std::span<const Cause> causes);

    size_t size() const { return m_facts.size(); }
    const Fact& operator[](FactId id) const { return m_facts[id - 1]; }
    std::span<const Cause> causesOf(FactId id) const;

    /// Marks `starts` and all that they rest on in `reached`, which is indexed by fact, and returns those that were not
    /// marked yet. `withNeeded` also follows the causes that are only needed.
    std::vector<FactId> slice(std::span<const FactId> starts, bool withNeeded, std::vector<bool>& reached) const;

private:
    std::vector<Fact> m_facts;
    /// Where the causes of each fact end.
    std::vector<size_t> m_ends{0};
    std::vector<Cause> m_causes;
};

} // namespace gatewalk::flow
