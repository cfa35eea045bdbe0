#pragma once

// The words and operators of a shell script.
//
// tree-sitter's Bash grammar has the structure right, but silently misreads some words: it takes `== a; b ]` for one
// pattern, joins two backquoted commands, and skips substitutions in here-documents. So the words are read here, and
// the grammar gets the script with a plain word in place of each.

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace gatewalk::guards::shell {

class SyntaxError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Stands in a word for a substitution or for arithmetic.
constexpr std::string_view kComputed = "${_}";
/// These stand in `Word::path` for what the shell expands: the home folder, the working folder, and a folder from its
/// stack. A `~user` keeps its name, after the mark.
constexpr char kHomeMark = '\x01';
constexpr char kFolderMark = '\x02';
constexpr char kStackMark = '\x03';
constexpr char kUserMark = '\x04';

struct Word {
    /// Without its quotes.
    std::string text;
    /// The same, with marks.
    std::string path;

    /// It has the form `NAME=value`.
    bool isAssignment() const;
};

struct Token {
    enum class Kind : uint8_t {
        Word,
        /// With its target.
        Redirection,
        /// An operator or a keyword.
        Mark,
    };

    Kind kind = Kind::Word;
    size_t begin = 0;
    size_t end = 0;
    /// The operator or keyword, such as "&&", "done" or ">>".
    std::string mark;
    Word word;
    /// The scripts of its substitutions.
    std::vector<std::string> scripts;
    /// The text of a here-document or a here-string.
    std::optional<std::string> input;
};

/// Throws `SyntaxError` for a quote or a substitution that is not closed.
std::vector<Token> tokenize(std::string_view script);

} // namespace gatewalk::guards::shell
