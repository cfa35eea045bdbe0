#pragma once

#include "runtime/evaluator.h"

#include <memory>

namespace gatewalk::runtime {
struct Module;
}

namespace gatewalk::vm {

class Machine;

/// An interpreter's bytecode machine. Both profiles have one, since library modules written in Python run on it.
/// It is made, used and destroyed inside a `RuntimeScope`.
class VirtualMachine {
public:
    VirtualMachine();
    ~VirtualMachine();

    /// Runs the source of a library module among `globals`.
    void runLibrary(const runtime::Script& script, runtime::Module* globals);
    /// The `standard` profile, which must not outlive this.
    std::unique_ptr<runtime::Evaluator> makeEvaluator();

private:
    std::unique_ptr<Machine> m_machine;
};

/// An awaitable whose result is `value`, at once: what an asynchronous tool returns.
runtime::Value readyAwaitable(runtime::Value value);

} // namespace gatewalk::vm
