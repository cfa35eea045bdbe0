#pragma once

#include "syntax/syntax_error.h"

#include <optional>
#include <span>

namespace gatewalk::syntax {

// clang-format off
enum class TokenKind : uint8_t {
    End, Error, Newline, Indent, Dedent,
    Name, Number, String, FStringStart, FStringMiddle, FStringEnd,
    /// A printable character that means nothing in Python, such as `$`.
    Stray,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Colon, Comma, Semicolon, Dot, Ellipsis, Arrow, Equal, ColonEqual, Exclamation, Tilde,
    /// The operator of an augmented assignment, such as `+=`.
    AugmentedEqual,
    // In the order of `BinaryOperator`.
    Plus, Minus, Star, At, Slash, Percent, DoubleStar, LeftShift, RightShift, Pipe, Caret, Ampersand, DoubleSlash,
    // In the order of `CompareOperator`.
    EqualEqual, NotEqual, Less, LessEqual, Greater, GreaterEqual,
    // In the order of `keywords()`.
    False, None, True, And, As, Assert, Async, Await, Break, Class, Continue, Def, Del, Elif, Else, Except, Finally,
    For, From, Global, If, Import, In, Is, Lambda, Nonlocal, Not, Or, Pass, Raise, Return, Try, While, With, Yield,
};
// clang-format on

struct Token {
    TokenKind kind;
    /// For an `AugmentedEqual`, the operator before the `=`.
    TokenKind operation;
    /// How many brackets are open after this token.
    uint8_t bracketDepth;
    Range range;
};

/// Why the tokens end in `Error`.
struct TokenError {
    enum class Rank : uint8_t {
        /// Reported only if the parser gets this far.
        WhenReached,
        /// Reported in place of a grammar error that comes before it.
        Always,
    };

    SyntaxError error;
    Rank rank;
    /// The innermost bracket that was open, unless the error lies in an f-string.
    std::optional<SyntaxError> unclosedBracket;
};

struct Tokens {
    /// Ends in `End` or `Error`.
    std::vector<Token> tokens;
    std::vector<Range> comments;
    std::optional<TokenError> error;
};

Tokens tokenize(const Source& source);

/// Python's reserved words, sorted.
std::span<const std::string_view> keywords();

} // namespace gatewalk::syntax
