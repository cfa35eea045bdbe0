#include "guards/shell/reach.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/uri.h"
#include "guards/paths.h"
#include "guards/urls.h"

#include <algorithm>
#include <map>

namespace gatewalk::guards::shell {

using policy::Block;
using policy::Policy;
using Role = Argument::Role;

namespace {

using strings::kNowhere;

void findUrls(std::string_view word, std::initializer_list<std::string_view> starts, std::vector<std::string>& urls) {
    const std::string text = strings::replaceAll(word, kComputed, "");
    const std::string lower = strings::lowerAscii(text);
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(lower).substr(at);
        if (std::ranges::any_of(starts, [&](std::string_view start) { return rest.starts_with(start); })) {
            urls.push_back(text.substr(at, rest.find_first_of(" \t\n\r\f\v'\"`;|<>")));
            at += urls.back().size();
        }
    }
}

/// `10.0.0.5/admin` or `localhost:80`, which curl and wget take as URLs.
bool isBareAddress(std::string_view operand) {
    const std::string_view authority = operand.substr(0, operand.find_first_of("/?#"));
    const std::string_view place = strings::lastPart(authority, "@");
    const std::string host = strings::lowerAscii(strings::before(place, ":"));
    if (place.starts_with('['))
        return ip::Address::parse(strings::before(place.substr(1), "]")).has_value();
    return host == "localhost" || (strings::contains(host, ".") && ip::Address::parseAnyV4(host));
}

std::vector<std::string> urlsIn(const SimpleCommand& command) {
    std::vector<std::string> urls;
    const auto search = [&](const Word& word) { findUrls(word.text, {"http://", "https://"}, urls); };
    std::ranges::for_each(command.values, search);
    for (const Invocation& call : command.invocations) {
        search(call.program);
        if (call.isAmong("grep egrep fgrep rg") || call.isGitCommit() ||
            (call.isAmong("echo printf") && !command.isCaptured))
            continue;
        for (const auto& [word, role] : call.arguments) {
            if (role == Role::Operand && call.isAmong("curl wget") && isBareAddress(word.text))
                search({"http://" + word.text});
            else if (role != Role::Script)
                search(word);
        }
    }
    for (const Redirection& redirection : command.redirections)
        search(redirection.target);
    return urls;
}

bool isHarmlessDevice(std::string_view path) {
    if (!strings::consume(path, "/dev/"))
        return false;
    return strings::isAmong(path, "null zero full random urandom stdin stdout stderr tty") ||
           (strings::consume(path, "fd/") && std::ranges::all_of(path, strings::isDigit));
}

/// The string literals in another language's code that look like a way out of a folder.
std::vector<std::string_view> pathsInCode(std::string_view code) {
    std::vector<std::string_view> paths;
    for (size_t open = code.find_first_of("'\"`"); open != kNowhere; open = code.find_first_of("'\"`")) {
        size_t close = open + 1;
        while (close < code.size() && code[close] != code[open])
            close += code[close] == '\\' ? 2 : 1;
        const std::string_view literal = code.substr(open + 1, close - open - 1);
        if (literal.starts_with("../") ||
            (literal.size() > 1 && literal[0] == '/' && unicode::isAsciiAlpha(literal[1])))
            paths.push_back(literal);
        code.remove_prefix(std::min(close + 1, code.size()));
    }
    return paths;
}

class PathChecker {
public:
    PathChecker(const Policy& policy, const Surroundings& surroundings, const Script& script, const std::string& folder)
        : m_policy(policy), m_surroundings(surroundings), m_script(script), m_folders{{0, {folder, folder}}} {}

    std::optional<Block> run() {
        for (const SimpleCommand& command : m_script.commands) {
            size_t shell = command.shell;
            while (!m_folders.contains(shell))
                shell = m_script.parentShells[shell];
            m_here = m_folders[shell];
            checkCommand(command);
            m_folders[command.shell] = m_here;
        }
        return std::move(m_block);
    }

private:
    struct Folders {
        std::string current;
        std::string previous;
    };

    void checkCommand(const SimpleCommand& command) {
        for (const Word& word : command.values)
            checkWord(word, true);
        for (const Invocation& call : command.invocations)
            checkInvocation(call);
        for (const Redirection& redirection : command.redirections)
            check(redirection.target.path, redirection.target.text, redirection.writes ? Access::Write : Access::Read);
        if (!command.invocations.empty() && command.invocations.back().isAmong("cd pushd"))
            changeFolder(command.invocations.back());
    }

    void checkInvocation(const Invocation& call) {
        const std::string program = normalPath(m_here.current, expand(call.program.path));
        if (strings::contains(call.program.text, "/") && !isWithin(program, "/usr") && !isWithin(program, "/bin") &&
            !isWithin(program, "/sbin"))
            checkWord(call.program, true);
        for (const auto& [word, role] : call.arguments) {
            if (role == Role::Operand || role == Role::Value || role == Role::Option)
                checkWord(word, role != Role::Option);
            if (role != Role::Code)
                continue;
            for (const std::string_view path : pathsInCode(word.path))
                check(path, path);
        }
    }

    void checkWord(const Word& word, bool isOperand) {
        std::vector<std::string> urls;
        findUrls(word.path, {"file://"}, urls);
        for (const std::string& url : urls) {
            const std::string_view path = std::string_view(url).substr(std::string_view("file://").size());
            check(uri::toPath("file://" + std::string(path)).value_or(std::string(path)), word.text);
        }
        if (isOperand && !isRemote(word.path))
            check(word.path, word.text);
        if (const auto value = strings::after(word.path, "="); value && !isRemote(word.path) && !isRemote(*value))
            check(*value, word.text);
    }

    /// A URL, or `host:path`.
    static bool isRemote(std::string_view text) {
        const size_t mark = text.find_first_of(":/=\x01\x02\x03\x04");
        return mark != kNowhere && text[mark] == ':';
    }

    void changeFolder(const Invocation& call) {
        const auto operand = std::ranges::find(call.arguments, Role::Operand, &Argument::role);
        const Word target = operand == call.arguments.end() ? Word{"~", {kHomeMark}} : operand->word;
        m_here = {target.text == "-" ? m_here.previous : check(target.path, target.text), m_here.current};
    }

    std::string expand(std::string_view path) const {
        if (path.starts_with(kUserMark))
            return expandHome(m_surroundings, '~' + expand(path.substr(1)));
        return strings::replaceAll(strings::replaceAll(path, {&kHomeMark, 1}, m_surroundings.home), {&kFolderMark, 1},
                                   m_here.current);
    }

    /// Returns the resolved path.
    std::string check(std::string_view path, std::string_view given, Access access = Access::Read) {
        const std::string expanded = expand(path);
        const std::string normal = normalPath(m_here.current, expanded);
        if (m_block || isHarmlessDevice(normal))
            return normal;
        const std::optional<std::string> resolved =
            path.starts_with(kStackMark) ? std::nullopt : resolvePath(m_surroundings, m_here.current, expanded);
        if (!resolved) {
            m_block = outsideBlock(m_policy, given, std::string(given), access);
            m_block->fix.reset();
            return normal;
        }
        if (!isGranted(m_policy, m_surroundings, normal, *resolved, Access::Read) &&
            !isGranted(m_policy, m_surroundings, normal, *resolved, Access::Write))
            m_block = outsideBlock(m_policy, given, *resolved, access);
        return *resolved;
    }

    const Policy& m_policy;
    const Surroundings& m_surroundings;
    const Script& m_script;
    /// By the number of the shell, as each subshell has a working folder of its own.
    std::map<size_t, Folders> m_folders;
    Folders m_here;
    std::optional<Block> m_block;
};

} // namespace

std::optional<Block> checkUrlsIn(const Policy& policy, const Surroundings& surroundings, const Script& script) {
    for (const SimpleCommand& command : script.commands) {
        for (const std::string& url : urlsIn(command)) {
            if (std::optional<Block> block = checkUrl(policy, surroundings, url).block)
                return block;
        }
    }
    return std::nullopt;
}

std::optional<Block> checkPathsIn(const Policy& policy, const Surroundings& surroundings, const Script& script,
                                  const std::string& folder) {
    return PathChecker(policy, surroundings, script, folder).run();
}

} // namespace gatewalk::guards::shell
