#include "interpreter/script_store.h"

#include "runtime/module.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::interpreter {
namespace {

using namespace runtime;

constexpr size_t kScriptsBetweenSweeps = 32;

/// A step's log points to scripts from outside the heap, so none may become garbage while a step runs.
struct PinnedScripts : Object {
    static Type kType;

    Vector<const void*> cells;
    size_t countAtNextSweep = kScriptsBetweenSweeps;
};

Type PinnedScripts::kType{{.name = "pinned scripts", .isFinal = true}};

PinnedScripts* pinnedScripts() {
    Dict* states = Runtime::current().roots->moduleStates;
    return states && states->find("pinned scripts"_s) ? moduleState("pinned scripts"_s).as<PinnedScripts>() : nullptr;
}

} // namespace

const Script& keepScript(Script script) {
    Runtime& runtime = Runtime::current();
    PinnedScripts* pinned = pinnedScripts();
    if (!pinned)
        return runtime.keep(std::move(script));
    // Keeping the script must not fail on the program's memory limit. The step sets the cap again when it starts.
    runtime.heap.setCap(0);
    // A cell has no destructor, so its pointer only borrows the tree that is attached to it.
    const auto owner = std::const_pointer_cast<syntax::Tree>(script.tree);
    script.tree = {std::shared_ptr<void>(), owner.get()};
    auto* cell = new (runtime.heap.allocate(sizeof(Script), Heap::Contents::Data)) Script(std::move(script));
    pinned->cells.push(cell);
    runtime.heap.attach(cell, owner, 0);
    return *cell;
}

void dropUnusedScripts() {
    Runtime& runtime = Runtime::current();
    // The smolagents profile keeps every script, as its watch for quirks points to nodes without holding their scripts.
    if (runtime.policy.profile != policy::Profile::Standard)
        return;
    PinnedScripts* pinned = pinnedScripts();
    if (!pinned) {
        moduleState("pinned scripts"_s) = make<PinnedScripts>();
        return;
    }
    if (pinned->cells.size() < pinned->countAtNextSweep)
        return;
    const std::vector<const void*> all(pinned->cells.span().begin(), pinned->cells.span().end());
    std::ranges::fill(pinned->cells.span(), nullptr);
    std::vector<const void*> unused = all;
    runtime.heap.setCap(0);
    runtime.heap.collectBut(unused);
    std::ranges::sort(unused);
    pinned->cells = {};
    for (const void* cell : all) {
        if (!std::ranges::binary_search(unused, cell))
            pinned->cells.push(cell);
    }
    pinned->countAtNextSweep = 2 * pinned->cells.size() + kScriptsBetweenSweeps;
}

} // namespace gatewalk::interpreter
