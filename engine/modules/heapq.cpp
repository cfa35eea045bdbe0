#include "modules/native_modules.h"
#include "modules/support.h"

#include <utility>

namespace gatewalk::modules {
namespace {

/// A list as a binary min-heap. Programs print heaps, so items end up where CPython puts them.
class BinaryHeap {
public:
    BinaryHeap(Args args, std::string_view function) {
        List* list = args[0].as<List>();
        if (!list)
            raise(TypeError, "{}() argument{} must be list, not {}", function, args.count > 1 ? " 1" : "",
                  args[0].isNone() ? "None" : typeName(args[0]));
        m_items = &list->items;
    }

    Vector<Value>& items() { return *m_items; }

    /// Moves the item at `position` up, no higher than `root`.
    void lift(size_t position, size_t root = 0) {
        for (size_t parent = 0; position > root && precedes(position, parent = (position - 1) / 2); position = parent)
            std::swap(items()[position], items()[parent]);
    }

    /// Sends the item at `root` down to a leaf and lifts it from there, which takes fewer comparisons than stopping
    /// on the way.
    void settle(size_t root) {
        size_t position = root;
        for (size_t child = 0; (child = 2 * position + 1) < items().size(); position = child) {
            child += child + 1 < items().size() && !precedes(child, child + 1);
            std::swap(items()[position], items()[child]);
        }
        lift(position, root);
    }

    Value replaceTop(Value item) {
        const Value top = std::exchange(items()[0], item);
        settle(0);
        return top;
    }

private:
    bool precedes(size_t left, size_t right) {
        const size_t size = items().size();
        const Value a = items()[left];
        const Value b = items()[right];
        const bool result = a.isInt() && b.isInt() ? a.asInt() < b.asInt() : less(a, b);
        if (items().size() != size)
            raise(RuntimeError, "list changed size during iteration");
        return result;
    }

    Vector<Value>* m_items;
};

Value push(Args args) {
    BinaryHeap heap(args, "heappush");
    heap.items().push(args[1]);
    heap.lift(heap.items().size() - 1);
    return kNone;
}

Value pop(Args args) {
    BinaryHeap heap(args, "heappop");
    if (heap.items().empty())
        return failure(IndexError, "index out of range");
    const Value last = heap.items().pop();
    return heap.items().empty() ? last : heap.replaceTop(last);
}

Value replace(Args args) {
    BinaryHeap heap(args, "heapreplace");
    return heap.items().empty() ? failure(IndexError, "index out of range") : heap.replaceTop(args[1]);
}

Value pushThenPop(Args args) {
    BinaryHeap heap(args, "heappushpop");
    return heap.items().empty() || !less(heap.items()[0], args[1]) ? args[1] : replace(args);
}

Value heapify(Args args) {
    BinaryHeap heap(args, "heapify");
    for (size_t root = heap.items().size() / 2; root-- > 0; countWork(4))
        heap.settle(root);
    return kNone;
}

constinit NativeFunction functions[] = {
    function("heapify", "heap, /", heapify),           function("heappop", "heap, /", pop),
    function("heappush", "heap, item, /", push),       function("heappushpop", "heap, item, /", pushThenPop),
    function("heapreplace", "heap, item, /", replace),
};

} // namespace

ModuleDefinition heapqModule() {
    return {"heapq", inModule("_heapq", functions)};
}

} // namespace gatewalk::modules
