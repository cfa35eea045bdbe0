#pragma once

#include "modules/support.h"

namespace gatewalk::modules::csv {

enum class Quoting { Minimal, All, NonNumeric, None, Strings, NotNull };

/// Stands for a character that a dialect leaves unset.
constexpr char32_t kUnset = 0x110000;

struct Dialect : Object {
    static Type kType;
    /// From the arguments that follow the file: a dialect or its name, and keywords that override it.
    static Dialect* from(Args args);

    char32_t delimiter = ',';
    char32_t quote = '"';
    char32_t escape = kUnset;
    Str* terminator = nullptr;
    Quoting quoting = Quoting::Minimal;
    bool doublesQuote = true;
    bool skipsInitialSpace = false;
    bool isStrict = false;
};

/// Raises `csv.Error`.
[[noreturn]] void fail(std::string_view message);

/// `csv.reader` and `csv.writer`, once their arguments have been counted.
Value newReader(Args args);
Value newWriter(Args args);
Value fieldSizeLimit(Args args);

} // namespace gatewalk::modules::csv
