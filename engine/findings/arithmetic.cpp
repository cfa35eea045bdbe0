#include "findings/arithmetic.h"

#include "base/regex.h"
#include "base/strings.h"
#include "syntax/ast.h"
#include "syntax/parser.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gatewalk::findings {

namespace {

/// NaN for anything but arithmetic.
double valueOfArithmetic(const syntax::Node& node) {
    using syntax::BinaryOperator;
    if (const auto* constant = node.tryAs<syntax::Constant>()) {
        const syntax::Literal& literal = constant->value;
        return literal.kind == syntax::Literal::Kind::Int     ? static_cast<double>(literal.integer)
               : literal.kind == syntax::Literal::Kind::Float ? literal.real
                                                              : NAN;
    }
    if (const auto* name = node.tryAs<syntax::Name>())
        return name->name == "pi" ? std::numbers::pi : NAN;
    if (const auto* sign = node.tryAs<syntax::UnaryOp>())
        return sign->op == syntax::UnaryOperator::USub   ? -valueOfArithmetic(*sign->operand)
               : sign->op == syntax::UnaryOperator::UAdd ? valueOfArithmetic(*sign->operand)
                                                         : NAN;
    if (const auto* call = node.tryAs<syntax::Call>()) {
        const auto* callee = call->func->tryAs<syntax::Name>();
        return callee && callee->name == "sqrt" && call->args.size() == 1 ? std::sqrt(valueOfArithmetic(*call->args[0]))
                                                                          : NAN;
    }
    const auto* operation = node.tryAs<syntax::BinOp>();
    if (!operation)
        return NAN;
    const double left = valueOfArithmetic(*operation->left);
    const double right = valueOfArithmetic(*operation->right);
    switch (operation->op) {
    case BinaryOperator::Add: return left + right;
    case BinaryOperator::Sub: return left - right;
    case BinaryOperator::Mult: return left * right;
    case BinaryOperator::Div: return left / right;
    case BinaryOperator::Pow: return std::pow(left, right);
    default: return NAN;
    }
}

} // namespace

std::optional<double> evaluateArithmetic(std::string_view text) {
    constexpr size_t kLongest = 200;
    // `2024-01-15` and `1990-1995` are a date and a range of years, and not subtractions.
    static const Regex kNoSubtraction(R"(\d+(?:-\d+)+|\d+/\d+/\d+)", {.isWhole = true});
    static const Regex kImpliedProduct(R"(([\d)]|pi)\s*(?=\(|sqrt|pi))");
    static const Regex kBareRoot(R"(sqrt(\d+))");
    static const Regex kLeadingZeros(R"((?<![\d.])0+(?=\d))");
    text = strings::trim(text);
    if (text.size() > kLongest || kNoSubtraction.search(text) == Regex::Result::Found)
        return std::nullopt;
    std::string code =
        strings::replaceAll(strings::replaceAll(strings::replaceAll(text, "^", "**"), "{", "("), "}", ")");
    code = kImpliedProduct.replace(kBareRoot.replace(kLeadingZeros.replace(code, ""), "sqrt($1)"), "$1*");
    const auto tree = syntax::parseExpression({"", code}).tree;
    const double value = tree ? valueOfArithmetic(*tree->root().as<syntax::Expression>().body) : NAN;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string withDigits(std::string_view text) {
    constexpr std::string_view kWords[] = {"zero",     "one",      "two",      "three",   "four",    "five",
                                           "six",      "seven",    "eight",    "nine",    "ten",     "eleven",
                                           "twelve",   "thirteen", "fourteen", "fifteen", "sixteen", "seventeen",
                                           "eighteen", "nineteen", "twenty"};
    const auto* found = std::ranges::find(kWords, text);
    return found != std::end(kWords) ? std::to_string(found - kWords) : std::string(text);
}

} // namespace gatewalk::findings
