// How a call's arguments reach the parameters of a Python function.

#include "runtime/argument_errors.h"
#include "runtime/containers/dict.h"
#include "runtime/containers/list.h"
#include "runtime/containers/tuple.h"
#include "runtime/operations.h"
#include "vm/code.h"

#include <algorithm>

namespace gatewalk::vm {
namespace {

class Binder {
public:
    Binder(Function* function, Args args, Value* registers)
        : m_function(function), m_code(*function->code), m_args(args), m_registers(registers),
          m_namedCount(m_code.positionalCount + m_code.keywordOnlyCount) {}

    void bind() {
        const size_t taken = std::min<size_t>(m_args.count, m_code.positionalCount);
        std::copy_n(m_args.values, taken, m_registers);
        if (m_code.hasVarArgs)
            m_registers[m_namedCount] = Tuple::make(m_args.after(taken).positional());
        Dict* extra = m_code.hasVarKeywords ? Dict::make() : nullptr;
        if (extra)
            m_registers[m_namedCount + m_code.hasVarArgs] = extra;
        for (size_t i = 0; i < m_args.keywordNames.size(); ++i)
            bindKeyword(m_args.keywordNames[i].to<Str>(), m_args.keywordValues()[i], extra);
        if (m_args.count > taken && !m_code.hasVarArgs)
            refuseSurplus();
        applyDefaults(taken);
    }

private:
    Str* parameter(size_t index) const { return m_code.locals[index].name; }
    std::string_view name() const { return toStr(getAttribute(m_function, "__qualname__"_s))->view(); }
    size_t defaultCount() const {
        return m_function->defaults ? std::min<size_t>(m_function->defaults->size(), m_code.positionalCount) : 0;
    }

    void bindKeyword(Str* keyword, Value value, Dict* extra) {
        for (size_t i = m_code.positionalOnlyCount; i < m_namedCount; ++i) {
            if (!parameter(i)->equals(keyword))
                continue;
            if (m_registers[i].isPresent())
                raise(TypeError, "{}() got multiple values for argument '{}'", name(), keyword->view());
            m_registers[i] = value;
            return;
        }
        if (!extra)
            refuseKeyword(keyword);
        extra->set(keyword, value);
    }

    void applyDefaults(size_t given) {
        const size_t required = m_code.positionalCount - defaultCount();
        if (given < required)
            requireAll(given, required, "positional");
        for (size_t i = std::max(given, required); i < m_code.positionalCount; ++i)
            m_registers[i] = m_registers[i].orElse(m_function->defaults->items().last(defaultCount())[i - required]);
        for (size_t i = m_code.positionalCount; i < m_namedCount && m_function->keywordDefaults; ++i)
            m_registers[i] = m_registers[i].orElse(m_function->keywordDefaults->get(parameter(i)));
        requireAll(m_code.positionalCount, m_namedCount, "keyword-only");
    }

    void requireAll(size_t begin, size_t end, const char* kind) const {
        if (std::any_of(m_registers + begin, m_registers + end, [](Value value) { return value.isAbsent(); }))
            refuseMissing(begin, end, kind);
    }

    [[noreturn]] void refuseMissing(size_t begin, size_t end, const char* kind) const {
        std::vector<std::string_view> missing;
        for (size_t i = begin; i < end; ++i) {
            if (m_registers[i].isAbsent())
                missing.push_back(parameter(i)->view());
        }
        raiseMissingArguments(name(), kind, missing);
    }

    [[noreturn]] void refuseKeyword(Str* keyword) const {
        std::string misplaced;
        for (size_t i = 0; i < m_code.positionalOnlyCount; ++i) {
            if (m_args.keyword(parameter(i)->view()).isPresent())
                misplaced += fmt::format("{}{}", misplaced.empty() ? "" : ", ", parameter(i)->view());
        }
        if (!misplaced.empty())
            raise(TypeError, "{}() got some positional-only arguments passed as keyword arguments: '{}'", name(),
                  misplaced);
        Error* error = Error::make(
            TypeError, fmt::format("{}() got an unexpected keyword argument '{}'", name(), keyword->view()));
        List* known = List::make();
        for (size_t i = m_code.positionalOnlyCount; i < m_namedCount; ++i)
            known->items.push(parameter(i));
        error->missing = keyword;
        error->searched = known;
        raise(error);
    }

    [[noreturn]] void refuseSurplus() const {
        const size_t most = m_code.positionalCount;
        const size_t given = m_args.count;
        const size_t keywords = std::count_if(m_registers + most, m_registers + m_namedCount,
                                              [](Value value) { return value.isPresent(); });
        const std::string takes = defaultCount() > 0
                                      ? fmt::format("from {} to {} positional arguments", most - defaultCount(), most)
                                      : fmt::format("{} positional argument{}", most, plural(most));
        const std::string also = keywords == 0 ? ""
                                               : fmt::format(" positional argument{} (and {} keyword-only argument{})",
                                                             plural(given), keywords, plural(keywords));
        raise(TypeError, "{}() takes {} but {}{} {} given", name(), takes, given, also,
              given == 1 && keywords == 0 ? "was" : "were");
    }

    Function* m_function;
    const Code& m_code;
    Args m_args;
    Value* m_registers;
    size_t m_namedCount;
};

} // namespace

void bindArguments(Function* function, Args args, Value* registers) {
    Binder(function, args, registers).bind();
}

} // namespace gatewalk::vm
