#include "policy/policy_edit.h"

#include "base/strings.h"
#include "policy/policy_file.h"
#include "policy/settings.h"
#include "policy/toml_document.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::policy {
namespace {

using syntax::Range;
using syntax::TextEdit;
using Kind = TomlValue::Kind;

class Editor {
public:
    explicit Editor(const syntax::Source& file)
        : m_file(file), m_document(parseToml(file)), m_newline(strings::contains(file.text(), "\r\n") ? "\r\n" : "\n") {
    }

    TextEdit edit(const Fix& fix) const {
        if (m_document.error)
            fail(fix, fmt::format("line {} is not valid TOML", m_file.lineOf(m_document.errorRange.begin)));
        const std::string_view table = settingsTableOf(m_file.name());
        const std::string path = table.empty() ? fix.key : fmt::format("{}.{}", table, fix.key);
        const TomlValue* value = m_document.root.find(path);
        if (value && fix.action != Fix::Action::Set && value->kind != Kind::Array)
            fail(fix, "it is not a list");
        TextEdit result = change(path, value, fix);
        if (parseToml({"", result.appliedTo(m_file.text())}).error)
            fail(fix, "the file's layout has no place for it");
        return result;
    }

private:
    [[noreturn]] void fail(const Fix& fix, std::string_view cause) const {
        throw PolicyError(fmt::format("cannot {} in {}: {}", fix.describe(), m_file.name(), cause));
    }

    TextEdit change(const std::string& path, const TomlValue* value, const Fix& fix) const {
        if (fix.action == Fix::Action::Set)
            return value ? TextEdit{value->range, fix.value} : addKey(path, fix.value);
        const bool adds = fix.action == Fix::Action::Add;
        if (!value) {
            // A list in the file replaces the default one, so it starts from that.
            Policy changed;
            applyFix(changed, fix, {});
            const Setting& setting = *findSetting(fix.key);
            const std::string list = spellValue(changed, setting);
            return list == spellValue({}, setting) ? TextEdit{} : addKey(path, list);
        }
        const auto& items = value->children;
        const auto item =
            std::find_if(items.begin(), items.end(), [&](const TomlValue& i) { return i.text == fix.value; });
        if (item == items.end())
            return adds ? addItem(*value, spellString(fix.value)) : TextEdit{};
        return adds ? TextEdit{} : removeItem(item->range);
    }

    static TextEdit insertAt(uint32_t offset, std::string text) { return {{offset, offset}, std::move(text)}; }
    Range lineAround(uint32_t offset) const { return m_file.lineRange(m_file.lineOf(offset)); }
    std::string_view textBefore(uint32_t offset) const { return m_file.slice({lineAround(offset).begin, offset}); }
    std::string_view textAfter(uint32_t offset) const { return m_file.slice({offset, lineAround(offset).end}); }

    TextEdit addItem(const TomlValue& array, const std::string& item) const {
        if (array.children.empty())
            return insertAt(array.range.begin + 1, item);
        const Range last = array.children.back().range;
        const std::string_view indentation = textBefore(last.begin);
        const std::string_view rest = textAfter(last.end);
        if (!strings::trim(indentation).empty() || lineAround(last.end).touches(array.range.end))
            return insertAt(last.end, ", " + item);
        // One item a line: the new one gets a line too, and a comment stays with the item that it follows.
        const bool hasComma = strings::trimStart(rest).starts_with(',');
        return {
            {last.end, lineAround(last.end).end},
            fmt::format("{}{}{}{}{}{}", hasComma ? "" : ",", rest, m_newline, indentation, item, hasComma ? "," : "")};
    }

    TextEdit removeItem(Range item) const {
        std::string_view rest = strings::trimStart(textAfter(item.end));
        std::string_view lead = strings::trimEnd(textBefore(item.begin));
        const bool hasComma = strings::consume(rest, ",");
        rest = strings::trimStart(rest);
        const Range line = lineAround(item.begin);
        if (lead.empty() && rest.empty())
            return {{line.begin, m_file.lineRange(m_file.lineOf(item.end) + 1).begin}};
        if (hasComma)
            return {{item.begin, lineAround(item.end).end - static_cast<uint32_t>(rest.size())}};
        return {{lead.ends_with(',') ? line.begin + static_cast<uint32_t>(lead.size()) - 1 : item.begin, item.end}};
    }

    TextEdit addKey(std::string_view path, const std::string& value) const {
        // The nearest table that exists, and the rest of the path from there.
        const TomlValue* table = &m_document.root;
        std::string_view rest = path;
        for (const TomlValue* inner; (inner = table->find(strings::before(rest, "."))); table = inner)
            rest = strings::after(rest, ".").value_or("");
        const std::string assignment = fmt::format("{} = {}", rest, value);
        if (table->isInline)
            return table->children.empty() ? insertAt(table->range.begin + 1, assignment)
                                           : insertAt(table->children.back().range.end, ", " + assignment);
        if (!strings::contains(rest, ".")) {
            if (std::optional<TextEdit> edit = addLine(*table, assignment))
                return *edit;
        }
        return addTable(path, value);
    }

    /// After the table's last value, with the same indentation and dotted prefix, or else after its header.
    std::optional<TextEdit> addLine(const TomlValue& table, const std::string& assignment) const {
        const auto last = std::find_if(table.children.rbegin(), table.children.rend(), [](const TomlValue& member) {
            return member.kind != Kind::Table || member.isInline;
        });
        if (last != table.children.rend())
            return insertAt(lineAround(last->range.end).end,
                            fmt::format("{}{}{}", m_newline, textBefore(last->keyRange.begin), assignment));
        if (&table == &m_document.root)
            return insertAt(0, assignment + m_newline);
        if (strings::trimStart(textAfter(table.keyRange.end)).starts_with(']'))
            return insertAt(lineAround(table.keyRange.end).end, m_newline + assignment);
        return std::nullopt;
    }

    TextEdit addTable(std::string_view path, const std::string& value) const {
        const std::string& text = m_file.text();
        const size_t dot = path.rfind('.');
        const std::string gap = text.empty() ? "" : text.ends_with('\n') ? m_newline : m_newline + m_newline;
        return insertAt(
            static_cast<uint32_t>(text.size()),
            fmt::format("{0}[{1}]{2}{3} = {4}{2}", gap, path.substr(0, dot), m_newline, path.substr(dot + 1), value));
    }

    const syntax::Source& m_file;
    TomlDocument m_document;
    std::string m_newline;
};

} // namespace

TextEdit editForFix(const syntax::Source& file, const Fix& fix) {
    return Editor(file).edit(fix);
}

} // namespace gatewalk::policy
