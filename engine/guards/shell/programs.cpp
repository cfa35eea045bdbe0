#include "guards/shell/programs.h"

#include "base/strings.h"
#include "guards/paths.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace gatewalk::guards::shell {
namespace {

using Role = Argument::Role;

constexpr std::string_view kWrappers = "sudo doas env nohup nice time timeout command builtin exec xargs setsid stdbuf";
constexpr std::string_view kShells = "sh bash zsh dash";
constexpr std::string_view kSearches = "grep egrep fgrep rg";
constexpr std::string_view kAwks = "awk gawk mawk";

/// The options that take a value, and what that value is.
struct Options {
    std::string_view programs;
    Role role;
    std::string_view letters;
    std::string_view longOptions;
};

constexpr Options kOptions[] = {
    {"sudo doas", Role::Value, "CDRTUghprtu", "--chdir --chroot --close-from --group --host --prompt --role --user"},
    {"env", Role::Script, "S", "--split-string"},
    {"env", Role::Value, "Cu", "--chdir --unset"},
    {"nice", Role::Value, "n", "--adjustment"},
    {"time", Role::Value, "fo", "--format --output"},
    {"timeout", Role::Value, "ks", "--kill-after --signal"},
    {"exec", Role::Value, "a"},
    {"stdbuf", Role::Value, "eio"},
    {"xargs", Role::Value, "EILPadns", "--arg-file --delimiter --max-args --max-chars --max-procs"},
    {kShells, Role::Value, "Oo", "--init-file --rcfile"},
    {"systemctl", Role::Value, "HMpst", "--host --machine --message --property --signal --type"},
    {"cp mv", Role::Value, "St", "--suffix --target-directory"},
    {kSearches, Role::Data, "e", "--regexp"},
    {kSearches, Role::Value, "ABCfm",
     "--after-context --before-context --context --exclude --exclude-dir --file --include --max-count"},
    {"rg", Role::Data, "gr", "--glob --iglob --replace"},
    {"rg", Role::Value, "EMTjt", "--encoding --max-columns --max-depth --sort --threads --type --type-not"},
    {"sed", Role::Data, "e", "--expression"},
    {"sed", Role::Value, "fl", "--file"},
    {kAwks, Role::Data, "Fe", "--field-separator --source"},
    {kAwks, Role::Value, "fv", "--assign --file"},
    {"python pypy", Role::Code, "c"},
    {"node nodejs bun", Role::Code, "ep", "--eval --print"},
    {"perl ruby lua rscript julia", Role::Code, "Ee"},
    {"php", Role::Code, "r"},
    {"curl", Role::Value, "ACDEFHKTUXYbcdemoruwyz",
     "--connect-timeout --cookie --data --data-binary --data-raw --data-urlencode --form --header --json --limit-rate "
     "--max-time --noproxy --output --referer --request --retry --retry-delay --upload-file --user --user-agent"},
    {"wget", Role::Value, "ADOPQRTUaeilotw", "--header --output-document --timeout --tries --user-agent --wait"},
    {"git", Role::Value, "Cc", "--git-dir --work-tree"},
    {"git-commit", Role::Data, "m", "--message"},
    {"git-commit", Role::Value, "CFct", "--author --date --file"},
};

struct ValuedOption {
    Role role;
    /// The value is the rest of the option's own word.
    bool isAttached;
};

const Options* findOptions(std::string_view program, auto covers) {
    const auto* found = std::ranges::find_if(
        kOptions, [&](const Options& row) { return strings::isAmong(program, row.programs) && covers(row); });
    return found == std::end(kOptions) ? nullptr : found;
}

std::optional<ValuedOption> valueOf(std::string_view program, std::string_view option) {
    if (option.starts_with("--")) {
        const auto covers = [&](const Options& row) {
            return strings::isAmong(strings::before(option, "="), row.longOptions);
        };
        const Options* row = findOptions(program, covers);
        return row ? std::optional(ValuedOption{row->role, strings::contains(option, "=")}) : std::nullopt;
    }
    for (size_t i = 1; i < option.size(); ++i) {
        // What follows sed's -i is a suffix.
        if (program == "sed" && option[i] == 'i')
            break;
        const auto covers = [&](const Options& row) { return strings::contains(row.letters, option.substr(i, 1)); };
        if (const Options* row = findOptions(program, covers))
            return ValuedOption{row->role, i + 1 < option.size()};
    }
    return std::nullopt;
}

class ArgumentReader {
public:
    /// What the program runs in turn is added to `inner`.
    ArgumentReader(std::span<const Word> words, std::deque<std::span<const Word>>& inner)
        : m_call{words.front(), strings::lowerAscii(baseName(words.front().text))}, m_rest(words.subspan(1)),
          m_inner(inner), m_dialect(strings::trimEnd(m_call.name, "0123456789.")) {}

    Invocation read() {
        while (!m_rest.empty()) {
            const std::string& text = m_rest.front().text;
            if (m_call.isAmong("echo printf eval"))
                take(m_call.name == "eval" ? Role::Script : Role::Data);
            else if (m_call.name == "find" && strings::isAmong(text, "-exec -execdir -ok -okdir"))
                readFindAction();
            else if (!m_hasEndedOptions && text.starts_with('-') && (text.size() > 1 || m_call.name == "env"))
                readOption(text);
            else
                readOperand();
        }
        markFirstOperand();
        return std::move(m_call);
    }

private:
    void take(Role role) {
        m_call.arguments.push_back({m_rest.front(), role});
        m_rest = m_rest.subspan(1);
    }

    void readFindAction() {
        take(Role::Option);
        const auto end = std::ranges::find_if(m_rest, [](const Word& w) { return w.text == ";" || w.text == "+"; });
        m_inner.emplace_back(m_rest.begin(), end);
        m_rest = {end, m_rest.end()};
    }

    void readOption(const std::string& text) {
        m_hasEndedOptions = text == "--";
        const std::optional<ValuedOption> value = valueOf(m_dialect, text);
        take(Role::Option);
        if (!value)
            return;
        if (!value->isAttached && !m_rest.empty())
            return take(value->role);
        if (value->role == Role::Value)
            return;
        // Its value must not be read as a path or as more letters.
        const std::string_view name = text.starts_with("--") ? strings::before(text, "=") : leadingOption(text);
        const std::string rest(strings::trimStart(std::string_view(text).substr(name.size()), "="));
        m_call.arguments.back().word = {std::string(name), std::string(name)};
        m_call.arguments.push_back({{rest, rest}, value->role});
    }

    std::string_view leadingOption(std::string_view cluster) const {
        size_t size = 2;
        while (size < cluster.size() && !valueOf(m_dialect, cluster.substr(0, size)))
            ++size;
        return cluster.substr(0, size);
    }

    void readOperand() {
        const bool isOwn = !m_call.isAmong(kWrappers) || m_rest.front().isAssignment() ||
                           (m_call.name == "timeout" && m_call.operands().empty()) ||
                           (m_call.name == "command" && m_call.hasOption("vV", ""));
        if (!isOwn) {
            m_inner.push_back(std::exchange(m_rest, {}));
            return;
        }
        take(Role::Operand);
        if (m_dialect == "git")
            m_dialect = "git-" + m_call.arguments.back().word.text;
        // An interpreter's own options end at its script.
        if (m_call.isShell() || m_dialect == "python")
            m_hasEndedOptions = true;
    }

    void markFirstOperand() {
        const auto first = std::ranges::find(m_call.arguments, Role::Operand, &Argument::role);
        if (first == m_call.arguments.end())
            return;
        if (m_call.isShell() && m_call.hasOption("c", ""))
            first->role = Role::Script;
        const bool hasPatternOption = m_call.hasOption("ef", "--regexp") || m_call.hasOption("", "--expression") ||
                                      m_call.hasOption("", "--files") || m_call.hasOption("", "--source");
        if ((m_call.isAmong(kSearches) || m_call.isAmong(kAwks) || m_call.name == "sed") && !hasPatternOption)
            first->role = Role::Data;
    }

    Invocation m_call;
    std::span<const Word> m_rest;
    std::deque<std::span<const Word>>& m_inner;
    /// Whose options are in force: the name without a version, or "git-commit".
    std::string m_dialect;
    bool m_hasEndedOptions = false;
};

} // namespace

bool Invocation::isAmong(std::string_view names) const {
    return strings::isAmong(name, names);
}

bool Invocation::isShell() const {
    return isAmong(kShells);
}

bool Invocation::isGitCommit() const {
    return name == "git" && !operands().empty() && operands().front() == "commit";
}

bool Invocation::hasOption(std::string_view letters, std::string_view longOption) const {
    return std::ranges::any_of(arguments, [&](const Argument& argument) {
        const std::string_view text = argument.word.text;
        if (argument.role != Role::Option || text == "--")
            return false;
        if (text.starts_with("--"))
            return longOption.starts_with(strings::before(text, "="));
        const std::string_view cluster = strings::leadingWord(text.substr(1));
        return cluster.find_first_of(letters) != std::string_view::npos;
    });
}

std::vector<std::string_view> Invocation::operands() const {
    std::vector<std::string_view> texts;
    for (const Argument& argument : arguments) {
        if (argument.role == Role::Operand)
            texts.emplace_back(argument.word.text);
    }
    return texts;
}

std::optional<std::string> Invocation::script() const {
    std::optional<std::string> text;
    for (const Argument& argument : arguments) {
        if (argument.role == Role::Script)
            text = text ? *text + ' ' + argument.word.text : argument.word.text;
    }
    return text;
}

std::vector<Invocation> invocationsOf(std::span<const Word> words) {
    std::vector<Invocation> invocations;
    for (std::deque<std::span<const Word>> waiting{words}; !waiting.empty(); waiting.pop_front()) {
        if (!waiting.front().empty())
            invocations.push_back(ArgumentReader(waiting.front(), waiting).read());
    }
    return invocations;
}

} // namespace gatewalk::guards::shell
