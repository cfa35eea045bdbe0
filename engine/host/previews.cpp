#include "host/previews.h"

#include "base/strings.h"
#include "host/scalars.h"
#include "modules/json/json.h"
#include "runtime/containers/list.h"
#include "runtime/errors.h"
#include "runtime/module.h"

#include <algorithm>

namespace gatewalk::host {

using namespace runtime;
using namespace std::chrono_literals;

namespace {

using Clock = std::chrono::steady_clock;

/// The time for previews while a step runs, and again at its end. A long loop would be many times slower with them.
constexpr auto kAllowance = 2s;
constexpr size_t kMostPerMessage = 32;
constexpr size_t kMostPerStep = 256;

std::string textOf(Value value) {
    return std::string(value.exactly<Str>() ? value.to<Str>()->view() : "");
}

Values itemsOf(Value value) {
    return value.exactly<List>() ? value.to<List>()->items.span() : Values();
}

std::string onOneLine(std::string_view text) {
    std::string joined;
    for (const std::string_view line : strings::lines(text))
        joined.append(joined.empty() ? "" : " ").append(strings::trim(line));
    return joined;
}

} // namespace

void Previews::lookAtAll(std::vector<uint32_t> handles, size_t others, Duration allowance) {
    const Clock::time_point start = Clock::now();
    if (others > 0) {
        Heap::current().collect();
        for (const uint32_t number : m_objects.newestHandles(others))
            handles.push_back(number);
        if (m_objects.modules()->find("matplotlib.pyplot"_s))
            m_conversation.look("matplotlib.pyplot", false);
    }
    std::ranges::sort(handles, std::greater());
    handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
    for (size_t i = 0; i < handles.size() && Clock::now() - start < allowance; ++i)
        m_conversation.look(std::to_string(handles[i]), false);
    m_spent += Clock::now() - start;
}

bool Previews::followCalls() const {
    return m_areKept && m_spent < kAllowance;
}

void Previews::update(std::span<const uint32_t> handles, bool mayHaveChangedOthers) {
    if (!m_areKept || !m_conversation.isLive())
        return;
    m_isStepTouched = true;
    if (m_spent >= kAllowance)
        return m_conversation.forgetPreviews();
    handles = handles.first(std::min(handles.size(), kMostPerMessage));
    std::vector<uint32_t> touched = std::exchange(m_lastHandles, {handles.begin(), handles.end()});
    touched.insert(touched.end(), handles.begin(), handles.end());
    lookAtAll(std::move(touched), mayHaveChangedOthers ? kMostPerMessage : 0, kAllowance);
}

void Previews::finishStep() {
    if (std::exchange(m_isStepTouched, false) && m_conversation.isLive())
        lookAtAll({}, kMostPerStep, kAllowance);
    m_spent = {};
}

std::string Previews::keyOf(Value value) const {
    if (const Module* module = value.exactly<Module>()) {
        // The name came from the worker and is sent back inside a line of words, so only a plain one is used.
        const std::string name = textOf(module->delegate);
        const bool isPlain =
            std::ranges::all_of(name, [](char c) { return c == '.' || (c > 0 && strings::isWordByte(c)); });
        return isPlain && !name.empty() ? name : "0";
    }
    return std::to_string(m_objects.numberOf(value));
}

Dict* Previews::find(Value value, bool isGlance) {
    const std::string key = keyOf(value);
    if (isGlance && m_conversation.preview(key, true).empty())
        m_conversation.look(key, true);
    const std::string_view json = m_conversation.preview(key, isGlance);
    try {
        Dict* found = json.empty() ? nullptr : modules::json::decode(Str::make(json), {}).exactly<Dict>();
        return found && found->size() > 0 ? found : nullptr;
    } catch (const Raised&) {
        return nullptr;
    }
}

std::optional<ForeignPreview> Previews::of(Value value) {
    if (numberInScalar(value).isPresent())
        return ForeignPreview{.text = std::string(showScalar(value, true)->view())};
    Dict* found = find(value, false);
    if (!found && !value.exactly<Module>())
        found = find(value, true);
    if (!found)
        return std::nullopt;
    ForeignPreview preview{.text = onOneLine(textOf(found->get("repr"_s))), .picture = textOf(found->get("picture"_s))};
    for (const Value row : itemsOf(found->get("table"_s))) {
        std::vector<std::string>& cells = preview.table.emplace_back();
        for (const Value cell : itemsOf(row))
            cells.push_back(textOf(cell));
    }
    return preview;
}

Value Previews::recall(Value value, std::string_view method) {
    Str* key = method == "__repr__"                            ? "repr"_s
               : method == "__dir__"                           ? "names"_s
               : method == "__str__" || method == "__format__" ? "str"_s
                                                               : nullptr;
    if (key && method != "__dir__" && numberInScalar(value).isPresent())
        return showScalar(value, method == "__repr__");
    Dict* found = key ? find(value, true) : nullptr;
    if (found || !key || method == "__dir__")
        return found ? found->get(key) : kAbsent;
    found = find(value, false);
    return found ? found->get("repr"_s) : kAbsent;
}

} // namespace gatewalk::host
