#include "syntax/syntax_error.h"

namespace gatewalk::syntax {

SyntaxError makeSyntaxError(const Source& source, Range range, std::string message, std::string_view type) {
    const Position start = source.position(range.begin);
    return {type,  std::move(message),         range,
            start, source.position(range.end), std::string(source.lineText(start.line)) + '\n'};
}

} // namespace gatewalk::syntax
