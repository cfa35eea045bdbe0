#include "runtime/preview.h"

#include "base/utf8.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/range.h"
#include "runtime/containers/sequences.h"
#include "runtime/containers/set.h"
#include "runtime/foreign.h"
#include "runtime/iteration.h"
#include "runtime/objects/attributes.h"
#include "runtime/operations.h"
#include "runtime/runtime.h"
#include "runtime/text/text.h"

#include <algorithm>
#include <utility>

namespace gatewalk::runtime {
namespace {

/// Another container with more items than this is not given to its own repr.
constexpr size_t kLongestWhole = 200;
constexpr size_t kLongestKey = 60;

/// A native container that has no layout known here, such as a deque or a dict's view.
bool isOtherContainer(Value value) {
    const Type* type = typeOf(value);
    return type->isNative() && type->slots.length && type->slots.iter && !value.as<Str>() && !bytesOf(value) &&
           !value.exactly<Range>() && !isMappingProxy(value);
}

bool hasDisplay(Value value) {
    return value.exactly<List>() || value.exactly<Tuple>() || value.exactly<Dict>() || value.exactly<Set>();
}

size_t itemCount(Value value) {
    const bool isContainer =
        value.as<List>() || value.as<Tuple>() || value.as<Dict>() || Set::cast(value) || isOtherContainer(value);
    return isContainer ? typeOf(value)->nativeBase->slots.length(value) : 0;
}

/// Calls `visit(key, item)` until it returns false. The key is absent unless `value` is a dict.
template <class Visit>
void forEachItem(Value value, Visit visit) {
    if (const Dict* dict = value.as<Dict>()) {
        for (const Dict::Entry& entry : *dict) {
            if (!visit(entry.key, entry.value))
                return;
        }
    } else if (itemCount(value) > 0) {
        const Value iterator = typeOf(value)->nativeBase->slots.iter(value);
        for (Value item; (item = nextItem(iterator)).isPresent() && visit(kAbsent, item);) {
        }
    }
}

class Previewer {
public:
    explicit Previewer(size_t limit) : m_limit(limit) {}

    void write(Value value) {
        if (value.isAbsent() || isFull())
            return add("...");
        if (Str* text = value.exactly<Str>())
            return writeRepr(text->substring(0, std::min(text->length(), m_limit)));
        const Type* type = typeOf(value);
        if (isForeign(value)) {
            const std::optional<ForeignPreview> known = foreign().preview(value);
            return add(known ? known->text : fmt::format("<{} object>", type->name));
        }
        if (itemCount(value) > (hasDisplay(value) ? 0 : kLongestWhole))
            writeItems(value);
        else if (type->isNative() || type->slots.repr != ObjectType.slots.repr)
            writeRepr(value);
        else
            writeAttributes(value);
    }

    std::string finish() {
        if (utf8::length(m_text) > m_limit)
            m_text.replace(utf8::offsetOf(m_text, m_limit - std::min<size_t>(m_limit, 1)), std::string::npos, "…");
        return std::move(m_text);
    }

private:
    bool isFull() const { return m_length > m_limit; }

    void add(std::string_view text) {
        text = text.substr(0, utf8::offsetOf(text, m_limit + 1));
        m_text += text;
        m_length += utf8::length(text);
    }

    /// The real repr, unless it needs the user's code or fails.
    void writeRepr(Value value) {
        try {
            return add(repr(value)->view());
        } catch (const Raised&) {
        } catch (const Stopped&) {
        }
        if (itemCount(value) > 0)
            writeItems(value);
        else
            writeAttributes(value);
    }

    void writeItems(Value value) {
        const ReprGuard guard(value);
        if (guard.isCycle())
            return add("...");
        const bool isTuple = value.as<Tuple>() != nullptr;
        const std::string_view brackets = value.as<Dict>() || Set::cast(value) ? "{}" : (isTuple ? "()" : "[]");
        const bool isNamed = !hasDisplay(value);
        if (isNamed)
            add(fmt::format("{}(", typeOf(value)->name));
        std::string_view separator = brackets.substr(0, 1);
        forEachItem(value, [&](Value key, Value item) {
            add(std::exchange(separator, ", "));
            if (key.isPresent()) {
                write(key);
                add(": ");
            }
            write(item);
            return !isFull();
        });
        add(fmt::format("{}{}{}", isTuple && itemCount(value) == 1 ? "," : "", brackets[1], isNamed ? ")" : ""));
    }

    void writeAttributes(Value value) {
        const ReprGuard guard(value);
        const Dict* attributes = ownAttributes(value);
        if (attributes->size() == 0 || guard.isCycle())
            return add(fmt::format("<{} object>", typeOf(value)->name));
        add(typeOf(value)->name);
        std::string_view separator = "(";
        for (const Dict::Entry& entry : *attributes) {
            if (isFull() || !entry.key.as<Str>())
                break;
            add(fmt::format("{}{}=", std::exchange(separator, ", "), entry.key.to<Str>()->view()));
            write(entry.value);
        }
        add(")");
    }

    size_t m_limit;
    size_t m_length = 0;
    std::string m_text;
};

/// Runs `look` aside. If even that is stopped, by the memory cap or the clock, what it has gathered must do.
template <class Look>
void lookAside(Look look) {
    const Aside aside(0);
    try {
        look();
    } catch (const Raised&) {
    } catch (const Stopped&) {
    }
}

} // namespace

std::string preview(Value value, size_t limit) {
    Previewer previewer(limit);
    lookAside([&] { previewer.write(value); });
    return previewer.finish();
}

size_t partCount(Value value) {
    size_t count = 0;
    lookAside([&] { count = itemCount(value) + ownAttributes(value)->size(); });
    return count;
}

Vector<Part> parts(Value value, size_t first, size_t count) {
    Vector<Part> found;
    size_t index = 0;
    const auto offer = [&](auto label, Value part) {
        if (index >= first && found.size() < count)
            found.push({Str::make(label()), part});
        ++index;
        return found.size() < count;
    };
    lookAside([&] {
        forEachItem(value, [&](Value key, Value item) {
            return offer(
                [&] {
                    return key.isPresent() ? fmt::format("[{}]", preview(key, kLongestKey))
                                           : fmt::format("[{}]", index);
                },
                item);
        });
        for (const Dict::Entry& entry : *ownAttributes(value))
            offer([&] { return fmt::format(".{}", toStr(entry.key)->view()); }, entry.value);
    });
    return found;
}

} // namespace gatewalk::runtime
