#include "syntax/parser.h"

#include "base/unicode.h"
#include "syntax/parse/grammar.h"

namespace gatewalk::syntax {
namespace {

ParseResult parse(Source source, Parser::Goal goal) {
    auto tree = std::make_shared<Tree>(std::move(source));
    try {
        if (std::optional<SyntaxError> error = Parser(*tree).run(goal))
            return {nullptr, std::move(error)};
    } catch (const unicode::Unavailable& problem) {
        return {nullptr, makeSyntaxError(tree->source(), {}, problem.what())};
    }
    return {std::move(tree), std::nullopt};
}

} // namespace

ParseResult parseModule(Source source) {
    return parse(std::move(source), Parser::Goal::Module);
}

ParseResult parseExpression(Source source) {
    return parse(std::move(source), Parser::Goal::Expression);
}

} // namespace gatewalk::syntax
