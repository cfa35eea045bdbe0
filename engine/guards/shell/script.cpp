#include "guards/shell/script.h"

#include "base/strings.h"
#include "syntax/outside_parser.h"

#include <algorithm>
#include <utility>

extern "C" const TSLanguage* tree_sitter_bash();

namespace gatewalk::guards::shell {
namespace {

using Kind = Token::Kind;

constexpr int kDeepest = 200;
/// In a script and all that it nests. tree-sitter 0.20 corrupts its heap if a node gets 65,536 children.
constexpr size_t kMostTokens = 20'000;
constexpr std::chrono::seconds kPatience{2};

bool isA(TSNode node, std::string_view types) {
    return strings::isAmong(ts_node_type(node), types);
}

std::vector<TSNode> childrenOf(TSNode node) {
    std::vector<TSNode> children;
    TSTreeCursor cursor = ts_tree_cursor_new(node);
    for (bool has = ts_tree_cursor_goto_first_child(&cursor); has; has = ts_tree_cursor_goto_next_sibling(&cursor))
        children.push_back(ts_tree_cursor_current_node(&cursor));
    ts_tree_cursor_delete(&cursor);
    return children;
}

/// As `childrenOf`, but `a && b && c`, which the grammar nests to the left, is flat.
std::vector<TSNode> partsOf(TSNode node) {
    std::vector<TSNode> reversed;
    for (const std::string_view type = ts_node_type(node);;) {
        const std::vector<TSNode> children = childrenOf(node);
        const bool goesOn = !children.empty() && isA(node, "list pipeline") && isA(children.front(), type);
        reversed.insert(reversed.end(), children.rbegin(), children.rend() - goesOn);
        if (!goesOn)
            return {reversed.rbegin(), reversed.rend()};
        node = children.front();
    }
}

/// What holds for all the commands inside a part of a script.
struct Context {
    size_t shell = 0;
    int depth = 0;
    bool isCaptured = false;
    bool isInBackground = false;
    /// The function that is being defined.
    std::string function;
};

/// Adds the commands of one text to a script.
class Reader {
public:
    Reader(std::string_view text, Script& script) : m_text(text), m_script(script), m_tokens(tokenize(text)) {}

    void read(const Context& context) {
        if ((m_script.tokenCount += m_tokens.size()) > kMostTokens)
            throw SyntaxError("it has too many words; put it in a file");
        const std::string skeleton = makeSkeleton();
        const syntax::OutsideTree tree = syntax::parseOutside(tree_sitter_bash(), skeleton, kPatience);
        if (!tree || ts_node_has_error(ts_tree_root_node(tree.get())))
            throw SyntaxError("a bracket, keyword or operator lacks its other part");
        visit(ts_tree_root_node(tree.get()), context);
    }

private:
    std::string makeSkeleton() {
        std::string skeleton;
        bool followsGroup = false;
        for (const Token& token : m_tokens) {
            m_offsets.push_back(skeleton.size());
            if (token.kind != Kind::Mark)
                skeleton += token.kind == Kind::Redirection && followsGroup ? ">w " : "w ";
            else if (!strings::isAmong(token.mark, "! time coproc"))
                skeleton += (token.mark == ";&" || token.mark == ";;&" ? ";;" : token.mark) + ' ';
            if (token.kind == Kind::Redirection)
                continue;
            followsGroup = token.kind == Kind::Mark && strings::isAmong(token.mark, ") } fi done esac");
        }
        return skeleton + '\n';
    }

    /// The index of the first token at or after this byte of the skeleton.
    size_t tokenAt(uint32_t offset) const { return std::ranges::lower_bound(m_offsets, offset) - m_offsets.begin(); }

    std::span<const Token> tokensOf(TSNode node) const {
        return {m_tokens.begin() + tokenAt(ts_node_start_byte(node)),
                m_tokens.begin() + tokenAt(ts_node_end_byte(node))};
    }

    bool endsInAmpersand(TSNode node) const {
        const size_t next = tokenAt(ts_node_end_byte(node));
        return next < m_tokens.size() && m_tokens[next].mark == "&";
    }

    std::string textOf(TSNode node) const {
        const std::span<const Token> tokens = tokensOf(node);
        const size_t end = endsInAmpersand(node) ? tokens.end()->end : tokens.back().end;
        return std::string(m_text.substr(tokens.front().begin, end - tokens.front().begin));
    }

    Context inSubshell(Context context) {
        m_script.parentShells.push_back(context.shell);
        context.shell = m_script.parentShells.size() - 1;
        return context;
    }

    void visit(TSNode node, Context context) {
        if (++context.depth > kDeepest)
            throw SyntaxError("it is nested too deeply");
        context.isInBackground = context.isInBackground || endsInAmpersand(node);
        if (isA(node, "command"))
            return addCommand(node, context);
        if (isA(node, "pipeline"))
            return addPipeline(node, context);
        if (isA(node, "file_redirect"))
            return redirectGroup(node, context);
        if (isA(node, "word variable_name extglob_pattern"))
            return addLooseWords(node, context);
        if (isA(node, "subshell"))
            context = inSubshell(context);
        if (isA(node, "function_definition")) {
            context = inSubshell(context);
            context.function = std::ranges::find(tokensOf(node), Kind::Word, &Token::kind)->word.text;
        }
        for (const TSNode part : partsOf(node))
            visit(part, context);
    }

    void addPipeline(TSNode node, const Context& context) {
        const std::vector<TSNode> parts = partsOf(node);
        const size_t first = m_script.commands.size();
        m_inputs.clear();
        ++m_openPipelines;
        for (size_t i = 0; i < parts.size(); ++i) {
            Context inner = inSubshell(context);
            inner.isCaptured = context.isCaptured || i + 1 < parts.size();
            visit(parts[i], inner);
        }
        --m_openPipelines;
        const auto callsItself = [&](const SimpleCommand& command) {
            return !command.invocations.empty() && command.invocations.back().program.text == context.function;
        };
        if (!context.function.empty() && context.isInBackground &&
            std::count_if(m_script.commands.begin() + first, m_script.commands.end(), callsItself) > 1)
            m_script.commands.back().multiplies = true;
    }

    void addSubstitutions(std::span<const Token> tokens, Context context) {
        context.isCaptured = true;
        for (const Token& token : tokens) {
            for (const std::string& script : token.scripts)
                Reader(script, m_script).read(inSubshell(context));
        }
    }

    /// The words of a `for` or `case` statement, and a function's name.
    void addLooseWords(TSNode node, const Context& context) {
        addSubstitutions(tokensOf(node), context);
        if (isA(node, "word") && isA(ts_node_parent(node), "for_statement"))
            m_script.commands.push_back({.values = {tokensOf(node).front().word}, .shell = context.shell});
    }

    static void addRedirection(const Token& token, SimpleCommand& command) {
        const bool namesDescriptor =
            token.mark.ends_with('&') && token.word.text.find_first_not_of("0123456789-") == std::string::npos;
        if (!token.mark.starts_with("<<") && !namesDescriptor)
            command.redirections.push_back({token.word, strings::contains(token.mark, ">")});
    }

    /// For the allowlist, a group's redirection is part of its last command.
    void redirectGroup(TSNode node, const Context& context) {
        SimpleCommand redirected{.shell = context.shell};
        const auto last = std::find_if(m_script.commands.rbegin(), m_script.commands.rend(),
                                       [](const SimpleCommand& command) { return !command.text.empty(); });
        if (last != m_script.commands.rend())
            last->text += ' ' + textOf(node);
        addSubstitutions(tokensOf(node), context);
        for (const Token& token : tokensOf(node))
            addRedirection(token, redirected);
        m_script.commands.push_back(std::move(redirected));
    }

    void addCommand(TSNode node, const Context& context) {
        const std::span<const Token> tokens = tokensOf(node);
        addSubstitutions(tokens, context);
        if (m_openPipelines == 0)
            m_inputs.clear();
        SimpleCommand command{.text = textOf(node), .isCaptured = context.isCaptured, .shell = context.shell};
        std::vector<Word> words;
        for (const Token& token : tokens) {
            if (token.kind == Kind::Mark)
                throw SyntaxError("'" + token.mark + "' is out of place");
            if (token.kind == Kind::Redirection)
                addRedirection(token, command);
            else
                (words.empty() && token.word.isAssignment() ? command.values : words).push_back(token.word);
            if (token.input)
                m_inputs.push_back(*token.input);
        }
        if (m_text.substr(tokens.front().begin).starts_with("((") && tokens.size() == 1)
            return;
        command.invocations = invocationsOf(words);
        m_script.commands.push_back(command);
        for (const Invocation& call : command.invocations)
            addScriptsOf(call, context);
    }

    void addScriptsOf(const Invocation& call, const Context& context) {
        if (const std::optional<std::string> script = call.script()) {
            Reader(*script, m_script).read(call.name == "eval" ? context : inSubshell(context));
        } else if (call.isShell() &&
                   (call.operands().empty() || call.operands()[0] == "-" || call.hasOption("s", ""))) {
            for (const std::string& input : std::exchange(m_inputs, {}))
                Reader(input, m_script).read(inSubshell(context));
        }
    }

    std::string_view m_text;
    Script& m_script;
    std::vector<Token> m_tokens;
    /// Of each token in the skeleton.
    std::vector<size_t> m_offsets;
    /// The here-documents of this command and of those that are piped into it.
    std::vector<std::string> m_inputs;
    int m_openPipelines = 0;
};

} // namespace

Script parseScript(std::string_view text) {
    Script script;
    Reader(text, script).read({});
    return script;
}

} // namespace gatewalk::guards::shell
