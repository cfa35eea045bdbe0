#pragma once

namespace gatewalk::runtime {
struct Module;
struct Str;
} // namespace gatewalk::runtime

namespace gatewalk::vm {
class VirtualMachine;
}

namespace gatewalk::interpreter {

/// Builds one of the engine's own modules; null if there is none of that name.
runtime::Module* loadLibraryModule(runtime::Str* name, vm::VirtualMachine& machine);

} // namespace gatewalk::interpreter
