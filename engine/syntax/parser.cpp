#include "syntax/parser.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "syntax/parse/grammar.h"
#include "syntax/source_file.h"

namespace gatewalk::syntax {
namespace {

ParseResult parse(Source source, Parser::Goal goal) {
    auto tree = std::make_shared<Tree>(std::move(source));
    if (strings::trim(tree->source().text()).size() > kMaxSourceBytes)
        return {nullptr, makeSyntaxError(tree->source(), {}, std::string(kSourceTooLarge))};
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
