#include "runtime/error_text.h"

#include "policy/close_matches.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/foreign.h"
#include "runtime/iteration.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "runtime/preview.h"
#include "runtime/runtime.h"

#include <algorithm>

namespace gatewalk::runtime {
namespace {

// Ranking takes time for each candidate, and for the square of its length.
constexpr size_t kMostCandidates = 20'000;
constexpr size_t kLongestName = 200;

Vector<Value> candidatesFor(Error* error) {
    const Value searched = error->searched;
    if (error->is(AttributeError) || error->is(ImportError))
        return searched.as<Module>() || isForeign(searched) ? collect(callSpecial(searched, "__dir__"_s))
                                                            : attributeNames(searched);
    Vector<Value> names;
    if (const Dict* dict = searched.as<Dict>()) {
        for (const Dict::Entry& entry : *dict) {
            if (names.size() < kMostCandidates)
                names.push(entry.key);
        }
    }
    return searched.as<List>() ? searched.to<List>()->items : names;
}

} // namespace

std::string messageOf(Error* error) {
    const size_t limit = Runtime::current().policy.limits.outputChars;
    try {
        const Aside aside(kOperationsForMessage);
        return truncated(toStr(error)->view(), limit);
    } catch (const Raised&) {
        return "<exception str() failed>";
    } catch (const Stopped&) {
        constexpr size_t kPreviewLength = 1000;
        return preview(error->arguments->size() == 1 ? error->arguments->at(0) : error->arguments, kPreviewLength);
    }
}

std::vector<std::string> suggestionsFor(Error* error) {
    const Str* missing = error->missing.as<Str>();
    if (!missing || missing->size() > kLongestName || error->searched.isAbsent())
        return {};
    const bool hidesPrivate = !error->is(KeyError) && !missing->view().starts_with('_');
    std::vector<std::string> names;
    const Aside aside(0);
    try {
        for (const Value candidate : candidatesFor(error)) {
            const Str* name = candidate.as<Str>();
            if (name && name->size() <= kLongestName && !name->equals(missing) &&
                !(hidesPrivate && name->view().starts_with('_')))
                names.emplace_back(name->view());
        }
    } catch (const Raised&) {
    } catch (const Stopped&) {
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return policy::closeMatches(missing->view(), names);
}

size_t refusalNumberOf(const Error* error) {
    const StepLog& log = Runtime::current().log;
    const size_t number = error->refusal - log.earlierRefusals;
    return error->refusal > log.earlierRefusals && number <= log.refusals.size() ? number : 0;
}

const policy::Block* refusalOf(const Error* error) {
    const size_t number = refusalNumberOf(error);
    return number != 0 ? &Runtime::current().log.refusals[number - 1].what : nullptr;
}

} // namespace gatewalk::runtime
