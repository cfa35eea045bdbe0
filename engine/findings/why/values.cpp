#include "findings/why/values.h"

#include "debug/statement_value.h"
#include "replay/rerun.h"
#include "runtime/module.h"
#include "runtime/operations.h"
#include "runtime/preview.h"
#include "runtime/runtime.h"

namespace gatewalk::findings {

using runtime::Place;
using runtime::Value;
using syntax::Node;

namespace {

class Catcher final : public runtime::Observer {
public:
    explicit Catcher(const std::vector<WantedValue>& wanted)
        : texts(wanted.size()), m_wanted(wanted), m_isDone(wanted.size()) {
        m_values->resize(wanted.size());
        for (size_t i = 0; i < wanted.size(); ++i)
            m_byStatement.emplace(wanted[i].statement, i);
    }

    int step = 0;
    std::vector<std::string> texts;

private:
    void left(Place place, Value value) override {
        if (place.node->isStatement())
            return abandoned(place);
        forEachWanted(place, [&](size_t index, const Node& statement) {
            const std::optional<uint32_t> literal = m_wanted[index].literalOf;
            if (literal ? place.node->id != *literal : place.node != debug::shownPartOf(statement))
                return;
            (*m_values)[index] = value;
            const bool isHeading = statement.is<syntax::If>() || statement.is<syntax::While>();
            if (isHeading || literal)
                take(index, value);
        });
    }

    void abandoned(Place place) override {
        if (!place.node->isStatement())
            return;
        forEachWanted(place, [&](size_t index, const Node& statement) {
            if (isDue(index))
                take(index, debug::updatedVariableOf(statement).orElse((*m_values)[index]));
        });
    }

    void raised(Place place, runtime::Error* error) override {
        forEachWanted(place, [&](size_t index, const Node&) {
            if (error->type != &runtime::FinalAnswer &&
                runtime::Budget::current().operations() == m_wanted[index].operation)
                take(index, error);
        });
    }

    template <class Visit>
    void forEachWanted(Place place, Visit visit) {
        const Node* statement = place.node;
        while (statement && !statement->isStatement())
            statement = statement->parent;
        if (!statement)
            return;
        const auto [first, end] = m_byStatement.equal_range({place.script->step, statement->id});
        for (auto entry = first; entry != end; ++entry) {
            if (!m_isDone[entry->second] && step == m_wanted[entry->second].step)
                visit(entry->second, *statement);
        }
    }

    bool isDue(size_t index) const { return runtime::Budget::current().operations() >= m_wanted[index].operation; }

    void take(size_t index, Value value) {
        if (!isDue(index))
            return;
        m_isDone[index] = true;
        const runtime::Aside aside(0);
        try {
            if (value.isPresent() && !value.exactly<runtime::Module>())
                texts[index] =
                    m_wanted[index].literalOf ? std::string(runtime::repr(value)->view()) : runtime::preview(value);
        } catch (const runtime::Stopped&) {
            // The value is left empty, as making its text would run the user's code.
        }
    }

    const std::vector<WantedValue>& m_wanted;
    std::vector<bool> m_isDone;
    std::multimap<StatementId, size_t> m_byStatement;
    runtime::Root<runtime::Vector<Value>> m_values;
};

} // namespace

std::vector<std::string> fetchValues(const WhyProgram& program, const std::vector<WantedValue>& wanted) {
    if (wanted.empty())
        return {};
    interpreter::Interpreter interpreter(withoutWrites(program.replayed().setup));
    const auto catcher = runtime::enter(interpreter.runtime(), [&] { return std::make_unique<Catcher>(wanted); });
    program.run(interpreter, *catcher, [&](int step) { catcher->step = step; });
    return std::move(catcher->texts);
}

} // namespace gatewalk::findings
