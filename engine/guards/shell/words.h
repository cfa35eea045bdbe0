#pragma once

// One word of a shell script, with its quotes, escapes and expansions. Nothing is run or looked up: a substitution
// becomes `kComputed`, and its script is kept to be judged on its own.

#include "guards/shell/cursor.h"

namespace gatewalk::guards::shell {

/// The characters that end a word unless they are quoted.
constexpr std::string_view kWordEnds = " \t\n;&|()<>";

/// At a `<(` or a `>(`, which belongs to a word although it starts like a redirection.
bool seesProcessSubstitution(const Cursor& cursor);
bool seesWordEnd(const Cursor& cursor);

// These add to the token's `word` and `scripts`, and throw `SyntaxError` for what is not closed.

void readWord(Cursor& cursor, Token& token);
/// From `opener` to its `))`. False, with nothing read, if it is not there or turns out to be one group inside another.
bool readArithmetic(Cursor& cursor, Token& token, std::string_view opener);
/// All that is left, as in a here-document: expansions count, and quotes do not.
void readExpandingText(Cursor cursor, Token& token);

/// Moves from the start of a substitution's script to its closing parenthesis. Only reading it as a script can find
/// that, so tokens.cpp has this one.
void skipSubstitutedScript(Cursor& cursor);

} // namespace gatewalk::guards::shell
