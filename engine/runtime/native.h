#pragma once

// Functions, methods and properties written in C++. They are declared in static tables:
//
//     constinit NativeFunction listMethods[] = {
//         method("append", "object, /", append),
//         method("sort", "*, key=None, reverse=False", sort),
//     };
//
// The signature is Python's, without `self` or `cls`. It checks each call, words the errors as CPython does, and is
// what editors show. Defaults are only shown: an omitted argument arrives absent.

#include "runtime/vector.h"

#include <string_view>

namespace gatewalk::runtime {

struct Str;

/// The arguments of a call: the positional values, followed in memory by one value for each keyword.
struct Arguments {
    const Value* values = nullptr;
    size_t count = 0;
    /// Each is a str.
    Values keywordNames;

    Arguments() = default;
    Arguments(Values positional) : values(positional.data()), count(positional.size()) {}
    Arguments(const Value* values, size_t count, Values keywordNames = {})
        : values(values), count(count), keywordNames(keywordNames) {}

    /// Absent beyond the last positional argument.
    Value operator[](size_t index) const { return index < count ? values[index] : kAbsent; }
    Values positional() const { return {values, count}; }
    Values keywordValues() const { return {values + count, keywordNames.size()}; }
    /// Absent if it was not passed.
    Value keyword(std::string_view name) const;
    /// The same call without its first `skipped` positional arguments.
    Arguments after(size_t skipped) const { return {values + skipped, count - skipped, keywordNames}; }

    /// A method's object, whose type has been checked.
    template <class T>
    T* self() const {
        return values[0].to<T>();
    }
};

using Args = const Arguments&;

/// Gets every parameter by position, in the order of the signature, however it was passed; `self` or `cls` comes
/// first. With `*args` or `**kwargs` in the signature, the arguments arrive as they were passed.
using NativeCode = Value (*)(Args);

struct Signature {
    /// Visits what stands between the commas. A comma inside a default is not followed by a space.
    template <class Visit>
    constexpr void forEachPart(Visit visit) const {
        for (std::string_view rest = text; !rest.empty();) {
            const size_t end = rest.find(", ");
            visit(rest.substr(0, end));
            rest = end == std::string_view::npos ? std::string_view{} : rest.substr(end + 2);
        }
    }

    constexpr Signature() = default;
    constexpr Signature(std::string_view text) : text(text) {
        bool keywordOnly = false;
        forEachPart([&](std::string_view part) {
            if (part == "/") {
                positionalOnly = positional;
            } else if (part.starts_with("**")) {
                anyKeywords = true;
            } else if (part.starts_with('*')) {
                anyPositional = part.size() > 1;
                keywordOnly = true;
            } else {
                ++named;
                positional += !keywordOnly;
                required += !keywordOnly && part.find('=') == std::string_view::npos;
            }
        });
    }

    std::string_view text;
    uint8_t named = 0;
    uint8_t positional = 0;
    uint8_t positionalOnly = 0;
    uint8_t required = 0;
    bool anyPositional = false;
    bool anyKeywords = false;
};

/// Whose errors a call that does not fit the signature gets, where the shape of the signature cannot tell.
enum class Wording : uint8_t {
    ByShape,
    /// CPython writes the function in Python, so the errors are those of a `def`.
    Definition,
    /// Errors about keywords say "function" for its name.
    Nameless,
    /// Errors about keywords say "__new__()" for the name of its type.
    New,
    /// `sorted`, which counts its positional arguments itself and hands its keywords on to `list.sort`.
    Sorted,
};

struct NativeFunction : Object {
    /// The Python types of a function or static method, a method, a class method and a property.
    static Type kType;
    static Type kMethodType;
    static Type kClassMethodType;
    static Type kPropertyType;

    std::string_view name;
    Signature signature;
    NativeCode code = nullptr;
    NativeCode setter = nullptr;
    /// The type or else the module whose table lists it.
    Type* owner = nullptr;
    std::string_view module;
    Wording wording = Wording::ByShape;

    /// 1 if `self` or `cls` comes before the parameters of the signature.
    size_t implicitCount() const { return type != &kType; }
    /// Checks and binds the arguments, then runs the code. Absent means that the code returned `failure(...)`.
    Value invoke(Args args) const;
    /// Whether `code` can take `count` positional arguments as they are, given a `self` of the right type.
    bool acceptsPlainly(size_t count) const {
        count -= implicitCount();
        return count >= signature.required && (count <= signature.positional || signature.anyPositional);
    }
};

using NativeTable = std::span<NativeFunction>;

/// In a type's table, a static method.
constexpr NativeFunction function(std::string_view name, std::string_view signature, NativeCode code) {
    return {{&NativeFunction::kType}, name, signature, code};
}
constexpr NativeFunction method(std::string_view name, std::string_view signature, NativeCode code) {
    return {{&NativeFunction::kMethodType}, name, signature, code};
}
constexpr NativeFunction classMethod(std::string_view name, std::string_view signature, NativeCode code) {
    return {{&NativeFunction::kClassMethodType}, name, signature, code};
}
/// The getter gets the object. The setter gets the object and the value, which is absent for `del`.
constexpr NativeFunction property(std::string_view name, NativeCode getter, NativeCode setter = nullptr) {
    return {{&NativeFunction::kPropertyType}, name, {}, getter, setter};
}
/// A type's `__new__`. Its first argument is the type to make, perhaps a subclass.
constexpr NativeFunction constructor(std::string_view signature, NativeCode code) {
    return classMethod("__new__", signature, code);
}
constexpr NativeFunction initializer(std::string_view signature, NativeCode code) {
    return method("__init__", signature, code);
}

constexpr NativeFunction worded(Wording wording, NativeFunction function) {
    function.wording = wording;
    return function;
}
/// Gives `Wording::Definition` to each function that names its keywords, and returns the table. Call it only once.
NativeTable wordedAsDefinitions(NativeTable functions);

/// Absent if the table has no function of that name.
Value findIn(NativeTable table, std::string_view name);
/// Marks each function as one of `module`'s, and returns the table.
NativeTable inModule(std::string_view module, NativeTable functions);

} // namespace gatewalk::runtime
