#pragma once

// The methods and slots that str, bytes and bytearray have in common.

#include "runtime/native_tables.h"
#include "runtime/text/bytes.h"

namespace gatewalk::runtime::text {

// searching.cpp
Value count(Args args);
Value find(Args args);
Value findLast(Args args);
Value index(Args args);
Value lastIndex(Args args);
Value startsWith(Args args);
Value endsWith(Args args);
Value removePrefix(Args args);
Value removeSuffix(Args args);
Value replace(Args args);
bool contains(Value self, Value item);

// splitting.cpp
Value split(Args args);
Value splitFromEnd(Args args);
Value splitLines(Args args);
Value partition(Args args);
Value partitionFromEnd(Args args);
Value strip(Args args);
Value stripStart(Args args);
Value stripEnd(Args args);
Value join(Args args);

// padding.cpp
Value center(Args args);
Value justifyLeft(Args args);
Value justifyRight(Args args);
Value fillWithZeroes(Args args);
Value expandTabs(Args args);

// letter_case.cpp
Value lower(Args args);
Value upper(Args args);
Value foldCase(Args args);
Value swapCase(Args args);
Value capitalize(Args args);
Value title(Args args);
Value isLower(Args args);
Value isUpper(Args args);
Value isTitle(Args args);
Value isAlpha(Args args);
Value isAlnum(Args args);
Value isDigit(Args args);
Value isSpace(Args args);
Value isAscii(Args args);
/// Whether there are characters and all pass `test`. No byte above 127 does.
bool allCharacters(Value self, bool (*test)(char32_t));

// sequence.cpp
size_t length(Value self);
Value compare(CompareOp op, Value self, Value other);
Value operate(BinaryOp op, Value left, Value right);
Value getItem(Value self, Value key);
constexpr uint16_t kOperators = operatorSet({BinaryOp::Add, BinaryOp::Multiply, BinaryOp::Modulo});

inline constexpr std::array kSharedMethods = {
    method("capitalize", "", capitalize),
    method("center", "width, fillchar=' ', /", center),
    method("count", "sub, start=None, end=None, /", count),
    method("endswith", "suffix, start=None, end=None, /", endsWith),
    method("expandtabs", "tabsize=8", expandTabs),
    method("find", "sub, start=None, end=None, /", find),
    method("index", "sub, start=None, end=None, /", index),
    method("isalnum", "", isAlnum),
    method("isalpha", "", isAlpha),
    method("isascii", "", isAscii),
    method("isdigit", "", isDigit),
    method("islower", "", isLower),
    method("isspace", "", isSpace),
    method("istitle", "", isTitle),
    method("isupper", "", isUpper),
    method("join", "iterable, /", join),
    method("ljust", "width, fillchar=' ', /", justifyLeft),
    method("lower", "", lower),
    method("lstrip", "chars=None, /", stripStart),
    method("partition", "sep, /", partition),
    method("removeprefix", "prefix, /", removePrefix),
    method("removesuffix", "suffix, /", removeSuffix),
    method("replace", "old, new, count=-1, /", replace),
    method("rfind", "sub, start=None, end=None, /", findLast),
    method("rindex", "sub, start=None, end=None, /", lastIndex),
    method("rjust", "width, fillchar=' ', /", justifyRight),
    method("rpartition", "sep, /", partitionFromEnd),
    method("rsplit", "sep=None, maxsplit=-1", splitFromEnd),
    method("rstrip", "chars=None, /", stripEnd),
    method("split", "sep=None, maxsplit=-1", split),
    method("splitlines", "keepends=False", splitLines),
    method("startswith", "prefix, start=None, end=None, /", startsWith),
    method("strip", "chars=None, /", strip),
    method("swapcase", "", swapCase),
    method("title", "", title),
    method("upper", "", upper),
    method("zfill", "width, /", fillWithZeroes),
};

} // namespace gatewalk::runtime::text
