#include "syntax/unparse.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "syntax/queries.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gatewalk::syntax {
namespace {

/// How tightly an expression binds, loosest first.
enum Precedence {
    kNamedExpr,
    kTuple,
    kYield,
    kTest,
    kOr,
    kAnd,
    kNot,
    kCompare,
    kBitOr,
    kBitXor,
    kBitAnd,
    kShift,
    kSum,
    kTerm,
    kFactor,
    kPower,
    kAwait,
    kAtom
};

/// In the order of `BinaryOperator`.
constexpr Precedence kBinaryPrecedence[] = {kSum,   kSum,   kTerm,  kTerm,   kTerm,   kTerm, kPower,
                                            kShift, kShift, kBitOr, kBitXor, kBitAnd, kTerm};

Precedence precedenceOf(const Node& node) {
    switch (node.kind) {
    case NodeKind::NamedExpr: return kNamedExpr;
    case NodeKind::Tuple: return node.as<Tuple>().elts.empty() ? kNamedExpr : kTuple;
    case NodeKind::Yield:
    case NodeKind::YieldFrom: return kYield;
    case NodeKind::Lambda:
    case NodeKind::IfExp: return kTest;
    case NodeKind::BoolOp: return node.as<BoolOp>().op == BoolOperator::Or ? kOr : kAnd;
    case NodeKind::UnaryOp: return node.as<UnaryOp>().op == UnaryOperator::Not ? kNot : kFactor;
    case NodeKind::Compare: return kCompare;
    case NodeKind::BinOp: return kBinaryPrecedence[static_cast<size_t>(node.as<BinOp>().op)];
    case NodeKind::Await: return kAwait;
    default: return kAtom;
    }
}

/// With `quote` 0, no quote is escaped.
std::string escaped(std::string_view text, char quote, bool isBytes = false) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const char32_t c = isBytes ? static_cast<unsigned char>(text[at++]) : utf8::decode(text, at);
        if (c == '\\' || (quote && c == static_cast<char32_t>(quote)))
            result += {'\\', static_cast<char>(c)};
        else if (c == '\n' || c == '\r' || c == '\t')
            result += c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
        else if ((!isBytes || c < 0x80) && unicode::isPrintable(c))
            utf8::append(result, c);
        else
            result += fmt::format(fmt::runtime(c < 0x100     ? "\\x{:02x}"
                                               : c < 0x10000 ? "\\u{:04x}"
                                                             : "\\U{:08x}"),
                                  uint32_t{c});
    }
    return result;
}

std::string stringLiteral(std::string_view text, bool isBytes) {
    const char quote = text.find('\'') != text.npos && text.find('"') == text.npos ? '"' : '\'';
    return quote + escaped(text, quote, isBytes) + quote;
}

std::string decimalDigits(const Literal& literal) {
    if (literal.base == 10)
        return std::string(literal.text);
    // Least significant first.
    std::string digits;
    for (const char digit : literal.text) {
        unsigned carry = unicode::asciiDigitValue(digit);
        for (size_t i = 0; i < digits.size() || carry; ++i, carry /= 10) {
            digits.resize(std::max(digits.size(), i + 1), '0');
            carry += static_cast<unsigned>(digits[i] - '0') * literal.base;
            digits[i] = static_cast<char>('0' + carry % 10);
        }
    }
    return {digits.rbegin(), digits.rend()};
}

std::string spell(const Literal& literal) {
    const auto number = [&] { return std::isinf(literal.real) ? "1e309" : fmt::format("{}", literal.real); };
    switch (literal.kind) {
    case Literal::Kind::None: return "None";
    case Literal::Kind::Ellipsis: return "...";
    case Literal::Kind::Bool: return literal.integer ? "True" : "False";
    case Literal::Kind::Int: return std::to_string(literal.integer);
    case Literal::Kind::BigInt: return decimalDigits(literal);
    case Literal::Kind::Float: return number() + (number().find_first_of(".e") == std::string::npos ? ".0" : "");
    case Literal::Kind::Imaginary: return number() + 'j';
    case Literal::Kind::Str: return stringLiteral(literal.text, false);
    case Literal::Kind::Bytes: return 'b' + stringLiteral(literal.text, true);
    }
    return {};
}

std::string write(const Node* node, int context = kTest);

/// Comma-separated pieces.
struct Items {
    std::string text;

    Items& add(const std::string& item) {
        text.append(text.empty() ? "" : ", ").append(item);
        return *this;
    }
    template <class T>
    Items& add(Nodes<T> nodes) {
        for (const T* node : nodes)
            add(write(node));
        return *this;
    }
};

std::string tupleItems(const Tuple& node) {
    return Items().add(node.elts).text + (node.elts.size() == 1 ? "," : "");
}

std::string boolChain(const BoolOp& node) {
    std::string text;
    int context = precedenceOf(node);
    for (const Node* value : node.values)
        text += (text.empty() ? "" : fmt::format(" {} ", symbol(node.op))) +
                write(value, context = std::min<int>(context + 1, kAtom));
    return text;
}

std::string binary(const BinOp& node) {
    const bool bindsRight = node.op == BinaryOperator::Pow;
    return fmt::format("{} {} {}", write(node.left, precedenceOf(node) + bindsRight), symbol(node.op),
                       write(node.right, precedenceOf(node) + !bindsRight));
}

std::string comparison(const Compare& node) {
    std::string text = write(node.left, kBitOr);
    for (size_t i = 0; i < node.ops.size(); ++i)
        text += fmt::format(" {} {}", symbol(node.ops[i]), write(node.comparators[i], kBitOr));
    return text;
}

std::string dictionary(const Dict& node) {
    Items items;
    for (size_t i = 0; i < node.keys.size(); ++i)
        items.add(node.keys[i] ? write(node.keys[i]) + ": " + write(node.values[i])
                               : "**" + write(node.values[i], kBitOr));
    return '{' + items.text + '}';
}

std::string comprehension(const AnyComp& node, std::string_view brackets) {
    std::string text = brackets[0] + write(node.elt) + (node.value ? ": " + write(node.value) : "");
    for (const Comprehension* clause : node.generators) {
        text += fmt::format(" {}for {} in {}", clause->isAsync ? "async " : "", write(clause->target, kTuple),
                            write(clause->iter, kOr));
        for (const Node* condition : clause->ifs)
            text += " if " + write(condition, kOr);
    }
    return text + brackets[1];
}

std::string parameters(const Arguments& node) {
    Items items;
    const auto add = [&](const Arg& parameter, const Node* value) {
        const std::string name =
            std::string(parameter.arg.text) + (parameter.annotation ? ": " + write(parameter.annotation) : "");
        items.add((&parameter == node.vararg  ? "*"
                   : &parameter == node.kwarg ? "**"
                                              : "") +
                  name + (value ? '=' + write(value) : ""));
    };
    const size_t count = node.posonlyargs.size() + node.args.size();
    for (size_t i = 0; i < count; ++i) {
        const Arg* parameter =
            i < node.posonlyargs.size() ? node.posonlyargs[i] : node.args[i - node.posonlyargs.size()];
        add(*parameter, i + node.defaults.size() >= count ? node.defaults[i + node.defaults.size() - count] : nullptr);
        if (i + 1 == node.posonlyargs.size())
            items.add("/");
    }
    if (node.vararg)
        add(*node.vararg, nullptr);
    else if (!node.kwonlyargs.empty())
        items.add("*");
    for (size_t i = 0; i < node.kwonlyargs.size(); ++i)
        add(*node.kwonlyargs[i], node.kwDefaults[i]);
    if (node.kwarg)
        add(*node.kwarg, nullptr);
    return items.text;
}

std::string formattedParts(const JoinedStr& node) {
    std::string text;
    for (const Node* part : node.values) {
        if (const std::string_view* literal = stringValue(part)) {
            for (const char c : escaped(*literal, 0))
                text.append(c == '{' || c == '}' ? 2 : 1, c);
            continue;
        }
        const auto& field = part->as<FormattedValue>();
        const std::string value = write(field.value, kOr);
        text += (value.starts_with('{') ? "{ " : "{") + value;
        if (field.conversion)
            text += {'!', field.conversion};
        text += (field.formatSpec ? ':' + formattedParts(*field.formatSpec) : "") + '}';
    }
    return text;
}

/// Takes the first kind of quotes that the text does not hold, and failing that, that its literal parts do not.
std::string formattedString(const JoinedStr& node) {
    const std::string body = formattedParts(node);
    std::string literals;
    for (const Node* part : node.values)
        literals += stringValue(part) ? *stringValue(part) : " ";
    for (const std::string_view text : {std::string_view(body), std::string_view(literals)}) {
        for (const std::string_view quotes : {"'", "\"", "\"\"\"", "'''"}) {
            if (text.find(quotes) == text.npos && !text.ends_with(quotes[0]))
                return fmt::format("f{0}{1}{0}", quotes, body);
        }
    }
    return 'f' + stringLiteral(body, false);
}

std::string attribute(const Attribute& node) {
    const auto* constant = node.value->tryAs<Constant>();
    const bool isInteger =
        constant && constant->value.kind >= Literal::Kind::Bool && constant->value.kind <= Literal::Kind::BigInt;
    return write(node.value, kAtom) + (isInteger ? " ." : ".") + std::string(node.attr.text);
}

std::string subscript(const Subscript& node) {
    const auto* tuple = node.slice->tryAs<Tuple>();
    return write(node.value, kAtom) + '[' + (tuple && !tuple->elts.empty() ? tupleItems(*tuple) : write(node.slice)) +
           ']';
}

std::string lambda(const Lambda& node) {
    const std::string list = parameters(*node.args);
    return (list.empty() ? "lambda" : "lambda " + list) + ": " + write(node.body);
}

std::string withoutParentheses(const Node& node) {
    switch (node.kind) {
    case NodeKind::Name: return std::string(node.as<Name>().name);
    case NodeKind::Constant:
        return (node.as<Constant>().hasUnicodePrefix ? "u" : "") + spell(node.as<Constant>().value);
    case NodeKind::JoinedStr: return formattedString(node.as<JoinedStr>());
    case NodeKind::BoolOp: return boolChain(node.as<BoolOp>());
    case NodeKind::BinOp: return binary(node.as<BinOp>());
    case NodeKind::Compare: return comparison(node.as<Compare>());
    case NodeKind::Lambda: return lambda(node.as<Lambda>());
    case NodeKind::Arguments: return parameters(node.as<Arguments>());
    case NodeKind::Attribute: return attribute(node.as<Attribute>());
    case NodeKind::Subscript: return subscript(node.as<Subscript>());
    case NodeKind::Tuple: return tupleItems(node.as<Tuple>());
    case NodeKind::List: return '[' + Items().add(node.as<List>().elts).text + ']';
    case NodeKind::Set: return '{' + Items().add(node.as<Set>().elts).text + '}';
    case NodeKind::Dict: return dictionary(node.as<Dict>());
    case NodeKind::ListComp: return comprehension(node.as<AnyComp>(), "[]");
    case NodeKind::GeneratorExp: return comprehension(node.as<AnyComp>(), "()");
    case NodeKind::SetComp:
    case NodeKind::DictComp: return comprehension(node.as<AnyComp>(), "{}");
    case NodeKind::Starred: return '*' + write(node.as<Starred>().value, kBitOr);
    case NodeKind::Await: return "await " + write(node.as<Await>().value, kAtom);
    case NodeKind::YieldFrom: return "yield from " + write(node.as<YieldFrom>().value, kAtom);
    case NodeKind::Yield: return node.as<Yield>().value ? "yield " + write(node.as<Yield>().value, kAtom) : "yield";
    default: break;
    }
    if (const auto* n = node.tryAs<NamedExpr>())
        return write(n->target) + " := " + write(n->value, kAtom);
    if (const auto* n = node.tryAs<UnaryOp>())
        return std::string(symbol(n->op)) + (n->op == UnaryOperator::Not ? " " : "") +
               write(n->operand, precedenceOf(node));
    if (const auto* n = node.tryAs<IfExp>())
        return write(n->body, kOr) + " if " + write(n->test, kOr) + " else " + write(n->orelse);
    if (const auto* n = node.tryAs<Call>())
        return write(n->func, kAtom) + '(' + Items().add(n->args).add(n->keywords).text + ')';
    if (const auto* n = node.tryAs<Keyword>())
        return (n->arg ? std::string(n->arg.text) + '=' : "**") + write(n->value);
    if (const auto* n = node.tryAs<Slice>())
        return write(n->lower) + ':' + write(n->upper) + (n->step ? ':' + write(n->step) : "");
    return {};
}

std::string write(const Node* node, int context) {
    if (!node)
        return {};
    std::string text = withoutParentheses(*node);
    return precedenceOf(*node) < context ? '(' + text + ')' : text;
}

} // namespace

std::string unparse(const Node& expression) {
    return write(&expression);
}

} // namespace gatewalk::syntax
