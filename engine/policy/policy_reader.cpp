// Checks the values of a TOML text against the table of settings, and stores them in a policy.

#include "base/environment.h"
#include "base/files.h"
#include "base/ip_address.h"
#include "base/regex.h"
#include "base/strings.h"
#include "policy/advice.h"
#include "policy/builtin_tools.h"
#include "policy/close_matches.h"
#include "policy/policy_file.h"
#include "policy/settings.h"
#include "policy/toml_document.h"
#include "policy/tool_declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace gatewalk::policy {
namespace {

using Kind = TomlValue::Kind;
using Problem = PolicyProblem::Kind;

/// Larger than any limit that can be reached, and small enough to convert to any unit.
constexpr double kLargestLimit = 1e15;

/// The keys that can follow `prefix`, which is empty or ends in a dot.
std::vector<std::string_view> keysAfter(std::string_view prefix) {
    std::vector<std::string_view> keys;
    for (const Setting& setting : settings()) {
        std::string_view rest = setting.key;
        if (strings::consume(rest, prefix) && (keys.empty() || keys.back() != strings::before(rest, ".")))
            keys.push_back(strings::before(rest, "."));
    }
    return keys;
}

/// A dotted name, which may end in `*`.
bool isNamePattern(std::string_view text) {
    do {
        if (text == "*")
            return true;
        const std::string_view word = strings::leadingWord(text);
        if (word.empty())
            return false;
        text.remove_prefix(word.size());
    } while (strings::consume(text, "."));
    return text.empty();
}

bool isHostPattern(std::string_view text) {
    strings::consume(text, "*.");
    return text == "*" || ip::isHost(text);
}

class Reader {
public:
    /// With a `flag`, the text is that flag's value and not a file.
    Reader(Policy& policy, const syntax::Source& source, bool isTrusted, std::optional<Origin> flag = {})
        : m_policy(policy), m_source(source), m_isTrusted(isTrusted), m_flag(std::move(flag)) {}

    PolicyProblems read(std::string_view table) {
        const TomlDocument document = parseToml(m_source);
        if (document.error)
            report(Problem::Error, document.errorRange, "this is not valid TOML: " + *document.error);
        else if (const TomlValue* root = document.root.find(table))
            readTable(*root, "");
        return std::move(m_problems);
    }

private:
    Origin originAt(syntax::Range range) const {
        return m_flag.value_or(Origin{Origin::Kind::File, m_source.name(), m_source.lineOf(range.begin)});
    }

    void report(Problem kind, syntax::Range range, std::string message, std::vector<std::string> suggestions = {}) {
        m_problems.push_back({kind, originAt(range), range, std::move(message), std::move(suggestions)});
    }

    void readTable(const TomlValue& table, const std::string& prefix) {
        for (const TomlValue& member : table.children) {
            const std::string key = prefix + member.key;
            if (const Setting* setting = findSetting(key))
                readSetting(*setting, member);
            else if (keysAfter(key + '.').empty())
                reportUnknown(member, prefix);
            else if (member.kind == Kind::Table)
                readTable(member, key + '.');
            else
                report(
                    Problem::Error, member.range,
                    fmt::format("{0} must be a table, with keys such as {0}.{1}", key, keysAfter(key + '.').front()));
        }
    }

    void reportUnknown(const TomlValue& member, const std::string& prefix) {
        const std::vector<std::string_view> known = keysAfter(prefix);
        std::vector<std::string> suggestions = closeMatches(member.key, known);
        std::string message = fmt::format("unknown key '{}{}'", prefix, member.key);
        const auto elsewhere = std::find_if(settings().begin(), settings().end(), [&](const Setting& setting) {
            return strings::lastPart(setting.key, ".") == member.key;
        });
        if (elsewhere != settings().end()) {
            const bool isTopLevel = elsewhere->key == member.key;
            message += isTopLevel
                           ? "; it belongs at the top, before any table"
                           : fmt::format("; it belongs in a table, such as [{}]", strings::before(elsewhere->key, "."));
            suggestions.clear();
        } else if (suggestions.empty()) {
            for (const std::string_view key : known)
                message.append(key == known.front() ? "; the keys here are " : ", ").append(key);
        }
        report(Problem::Error, member.keyRange, std::move(message), std::move(suggestions));
    }

    void readSetting(const Setting& setting, const TomlValue& value) {
        // An empty list grants nothing, unless it takes the place of one that protects.
        const bool isEmptyList =
            value.kind == Kind::Array && value.children.empty() && setting.key != "workspace.protected";
        if (setting.needsTrust && !m_isTrusted && !isEmptyList) {
            // An untrusted file cannot enable a tool. It may declare one, though, so checks still know the tool's name.
            for (const TomlValue& item : value.children) {
                if (setting.key == "tools.enable")
                    declareBuiltinTool(m_policy, item.text, originAt(item.range));
            }
            return report(Problem::Ignored, value.keyRange,
                          fmt::format("{} is ignored until you trust this file: gatewalk trust {}", setting.key,
                                      m_source.name()));
        }
        if (Entries* entries = listOf(m_policy, setting))
            return readList(setting, value, *entries);
        if (std::visit([&](auto field) { return store(setting, field, value); }, setting.field))
            m_policy.origins[std::string(setting.key)] = originAt(value.range);
    }

    bool require(bool holds, const Setting& setting, const TomlValue& value, std::string_view expected) {
        if (!holds) {
            const std::string_view found = value.kind == Kind::Table ? "a table" : m_source.slice(value.range);
            report(Problem::Error, value.range, fmt::format("{} must be {}, not {}", setting.key, expected, found));
        }
        return holds;
    }

    bool requireChoice(const Setting& setting, const TomlValue& value) {
        const std::vector<std::string_view> choices = choicesOf(setting);
        if (choices.empty() || std::count(choices.begin(), choices.end(), value.text) > 0)
            return true;
        std::vector<std::string> suggestions = closeMatches(value.text, choices);
        for (std::string& suggestion : suggestions)
            suggestion = spellString(suggestion);
        report(Problem::Error, value.range,
               fmt::format("{} does not know {}{}", setting.key, spellString(value.text),
                           suggestions.empty()
                               ? fmt::format("; it takes names such as \"{}\" and \"{}\"", choices[0], choices[1])
                               : ""),
               suggestions);
        return false;
    }

    /// Lists are read by `readList`.
    bool store(const Setting&, auto, const TomlValue&) { return false; }

    bool store(const Setting& setting, Setting::Version, const TomlValue& value) {
        return require(value.kind == Kind::Integer && value.number == kFormatVersion, setting, value,
                       fmt::format("{}, the format that this release reads", kFormatVersion));
    }

    bool store(const Setting& setting, Setting::Access<Profile> field, const TomlValue& value) {
        if (!require(value.kind == Kind::String, setting, value, "a string") || !requireChoice(setting, value))
            return false;
        field(m_policy) = *profileNamed(value.text);
        return true;
    }

    /// Without quotes, 1.10 is a number to TOML, so it is read as it was written.
    bool store(const Setting& setting, Setting::Access<Release> field, const TomlValue& value) {
        const auto release = releaseNamed(value.kind == Kind::String ? value.text : m_source.slice(value.range));
        if (!require(release.has_value(), setting, value, "one of " + knownReleases()))
            return false;
        field(m_policy) = *release;
        return true;
    }

    bool store(const Setting& setting, Setting::Access<std::string> field, const TomlValue& value) {
        if (!require(value.kind == Kind::String, setting, value, "a string") || !requireChoice(setting, value))
            return false;
        field(m_policy) = textOf(setting, value);
        return true;
    }

    bool store(const Setting& setting, Setting::Access<bool> field, const TomlValue& value) {
        if (!require(value.kind == Kind::Boolean, setting, value, "true or false"))
            return false;
        field(m_policy) = value.number != 0;
        return true;
    }

    /// A relative path starts from the policy file, or for a flag from the working folder.
    std::string resolved(const std::string& path) const {
        return files::resolve(m_flag ? "." : files::folderOf(m_source.name()), path);
    }

    std::string textOf(const Setting& setting, const TomlValue& value) const {
        if (setting.text != Setting::Text::Path)
            return value.text;

        return std::filesystem::absolute(resolved(environment::expandHome(value.text))).lexically_normal();
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    bool store(const Setting& setting, Setting::Access<Number> field, const TomlValue& value) {
        constexpr bool kIsWhole = std::is_integral_v<Number>;
        const bool isNumber = value.kind == Kind::Integer ||
                              (value.kind == Kind::Float && (!kIsWhole || value.number == std::floor(value.number)));
        if (!require(isNumber && value.number >= 0, setting, value,
                     kIsWhole ? "a whole number, 0 or more" : "a number, 0 or more"))
            return false;
        field(m_policy) = static_cast<Number>(std::min(value.number, kLargestLimit));
        return true;
    }

    void readList(const Setting& setting, const TomlValue& value, Entries& entries) {
        if (value.kind == Kind::String) {
            return report(Problem::Error, value.range, fmt::format("{} must be a list of strings", setting.key),
                          {'[' + spellString(value.text) + ']'});
        }
        if (!require(value.kind == Kind::Array, setting, value, "a list of strings"))
            return;
        if (&entries == &m_policy.toolFiles || &entries == &m_policy.enabledTools) {
            std::erase_if(m_policy.tools, [&](const ToolDeclaration& tool) {
                return std::ranges::find(entries, tool.origin, &Entry::origin) != entries.end();
            });
        }
        entries.clear();
        for (const TomlValue& item : value.children) {
            if (readEntry(setting, item))
                entries.push_back({textOf(setting, item), originAt(item.range)});
        }
    }

    bool readEntry(const Setting& setting, const TomlValue& item) {
        if (!require(item.kind == Kind::String, setting, item, "a list of strings") || !requireChoice(setting, item))
            return false;
        if (setting.key == "tools.declare")
            return declareTools(item);
        if (setting.key == "tools.enable")
            declareBuiltinTool(m_policy, item.text, originAt(item.range));
        if ((setting.key == "shell.allow" || setting.key == "shell.deny") && !requirePattern(setting, item))
            return false;
        if (setting.key == "network.allow_cidrs" && !require(ip::Network::parse(item.text).has_value(), setting, item,
                                                             "a list of networks such as \"10.1.0.0/16\""))
            return false;
        if (setting.key == "host.network" &&
            !require(isHostPattern(item.text), setting, item,
                     "a list of hosts such as \"example.org\" or \"*.example.org\", without a scheme, port or path"))
            return false;
        if (setting.text == Setting::Text::Name &&
            !require(isNamePattern(item.text), setting, item, "a list of names, each of which may end in .*"))
            return false;
        if (std::string danger = setting.opens ? dangerOfAllowing(*setting.opens, item.text) : ""; !danger.empty())
            report(Problem::Danger, item.range, std::move(danger));
        return true;
    }

    bool requirePattern(const Setting& setting, const TomlValue& item) {
        const std::string error = Regex(item.text, {}).error();
        if (!error.empty()) {
            report(Problem::Error, item.range,
                   fmt::format("{} in {} is not a regular expression: {}", m_source.slice(item.range), setting.key,
                               error));
        }
        return error.empty();
    }

    bool declareTools(const TomlValue& item) {
        try {
            for (ToolDeclaration& tool : readToolDeclarations(resolved(item.text))) {
                tool.origin = originAt(item.range);
                declareTool(m_policy, std::move(tool));
            }
            return true;
        } catch (const files::FileError& error) {
            report(Problem::Error, item.range, error.what());
            return false;
        }
    }

    Policy& m_policy;
    const syntax::Source& m_source;
    bool m_isTrusted;
    std::optional<Origin> m_flag;
    PolicyProblems m_problems;
};

} // namespace

PolicyProblems applyPolicyText(Policy& policy, const syntax::Source& text, bool isTrusted) {
    return Reader(policy, text, isTrusted).read(settingsTableOf(text.name()));
}

PolicyProblems applySetting(Policy& policy, std::string_view assignment, const Origin& origin) {
    const std::optional<std::string_view> value = strings::after(assignment, "=");
    if (!value)
        return {{Problem::Error, origin, {}, "expected KEY=VALUE, such as limits.seconds=5"}};
    syntax::Source text("", std::string(assignment));
    // A shell has usually eaten the quotes around a plain word.
    if (parseToml(text).error && value->find_first_of("[\"'") == std::string_view::npos)
        text = {"", fmt::format("{}={}", strings::before(assignment, "="), spellString(*value))};
    return Reader(policy, text, true, origin).read("");
}

} // namespace gatewalk::policy
