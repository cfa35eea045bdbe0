// A stable merge sort. The standard library's will not do: its scratch space is hidden from the collector and the cap,
// and a comparison that contradicts itself is undefined behaviour there. A short list is compared in the same order as
// in CPython, so that an error names the same two items.

#include "runtime/budget.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/operations.h"

#include <algorithm>

namespace gatewalk::runtime {
namespace {

struct Keyed {
    Value key;
    Value item;
};

Value keyOf(Value item) {
    return item;
}
Value keyOf(const Keyed& entry) {
    return entry.key;
}

template <class T, class Less>
class Sorter {
public:
    static void sort(std::span<T> items) {
        Sorter sorter;
        if (items.size() >= kShort)
            sorter.m_scratch = allocateArray<T>(items.size() / 2);
        sorter.sortRange(items.data(), items.data() + items.size());
    }

private:
    static constexpr size_t kShort = 64;

    static bool before(const T& left, const T& right) { return Less()(keyOf(left), keyOf(right)); }

    void sortRange(T* begin, T* end) {
        const size_t size = end - begin;
        countWork(size);
        if (size < (m_scratch ? kShort / 4 : kShort))
            return insertEach(begin, sortLeadingRun(begin, end), end);
        T* middle = begin + size / 2;
        sortRange(begin, middle);
        sortRange(middle, end);
        if (before(*middle, middle[-1]))
            merge(begin, middle, end);
    }

    static T* sortLeadingRun(T* begin, T* end) {
        if (end - begin < 2)
            return end;
        const bool descends = before(begin[1], begin[0]);
        T* runEnd = begin + 2;
        while (runEnd != end && before(*runEnd, runEnd[-1]) == descends)
            ++runEnd;
        if (descends)
            std::reverse(begin, runEnd);
        return runEnd;
    }

    static void insertEach(T* begin, T* next, T* end) {
        for (; next != end; ++next) {
            const T item = *next;
            T* low = begin;
            for (T* high = next; low < high;) {
                T* middle = low + (high - low) / 2;
                if (before(item, *middle))
                    high = middle;
                else
                    low = middle + 1;
            }
            std::move_backward(low, next, next + 1);
            *low = item;
        }
    }

    void merge(T* out, T* right, T* end) {
        // Also if a comparison raises, what is left of the first half goes back, so that no item is lost.
        struct FirstHalf {
            T* next;
            T* end;
            T*& out;
            ~FirstHalf() { std::copy(next, end, out); }
        } left{m_scratch, std::copy(out, right, m_scratch), out};
        while (left.next != left.end && right != end) {
            const T& next = before(*right, *left.next) ? *right++ : *left.next++;
            *out++ = next;
        }
    }

    T* m_scratch = nullptr;
};

struct LessInt {
    bool operator()(Value left, Value right) const { return left.asInt() < right.asInt(); }
};

struct LessFloat {
    bool operator()(Value left, Value right) const { return left.asFloat() < right.asFloat(); }
};

struct LessAny {
    bool operator()(Value left, Value right) const { return less(left, right); }
};

struct LessTuple {
    bool operator()(Value left, Value right) const {
        const Values first = left.to<Tuple>()->items();
        const Values second = right.to<Tuple>()->items();
        for (size_t i = 0; i < first.size() && i < second.size(); ++i) {
            if (first[i].isInt() && second[i].isInt()) {
                if (first[i].asInt() != second[i].asInt())
                    return first[i].asInt() < second[i].asInt();
            } else if (!equal(first[i], second[i])) {
                return less(first[i], second[i]);
            }
        }
        return first.size() < second.size();
    }
};

template <class T>
void sortByKeys(std::span<T> items, bool reverse) {
    const auto allAre = [items](const Type& type, bool isObject) {
        return std::ranges::all_of(
            items, [&](const T& item) { return keyOf(item).isObject() == isObject && typeOf(keyOf(item)) == &type; });
    };
    // Reversing before and after keeps equal items in their order.
    if (reverse)
        std::ranges::reverse(items);
    if (allAre(IntType, false))
        Sorter<T, LessInt>::sort(items);
    else if (allAre(FloatType, false))
        Sorter<T, LessFloat>::sort(items);
    else if (allAre(Tuple::kType, true))
        Sorter<T, LessTuple>::sort(items);
    else
        Sorter<T, LessAny>::sort(items);
    if (reverse)
        std::ranges::reverse(items);
}

} // namespace

void sortValues(std::span<Value> items, Value key, bool reverse) {
    if (!key.isGiven())
        return sortByKeys(items, reverse);
    const Vector<Keyed> keyed(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        countWork();
        keyed[i] = {call(key, {items[i]}), items[i]};
    }
    sortByKeys(keyed.span(), reverse);
    std::ranges::transform(keyed, items.begin(), &Keyed::item);
}

} // namespace gatewalk::runtime
