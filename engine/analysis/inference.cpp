#include "analysis/inference.h"

#include "analysis/flow.h"
#include "base/strings.h"
#include "policy/gates.h"

#include <fmt/core.h>

#include <algorithm>

namespace gatewalk::analysis {

using namespace syntax;

namespace {

using Kind = Inferred::Kind;

/// Bounds the work on chains and cycles of assignments.
constexpr int kMaxSteps = 40;
constexpr size_t kMaxBases = 30;

/// The functions whose result always has one class, by that class.
constexpr std::pair<std::string_view, std::string_view> kResults[] = {
    {"str", "repr ascii chr format hex oct bin input str.strip str.lstrip str.rstrip str.lower str.upper str.title "
            "str.capitalize str.casefold str.swapcase str.replace str.format str.join str.center str.ljust str.rjust "
            "str.zfill str.removeprefix str.removesuffix bytes.decode json.dumps"},
    {"list", "sorted str.split str.rsplit str.splitlines list.copy re.findall re.split"},
    {"int",
     "len ord str.find str.rfind str.index str.count list.index list.count math.isqrt math.factorial random.randint"},
    {"float", "math.sqrt math.log math.exp math.sin math.cos math.pow random.random random.uniform time.time"},
    {"bytes", "str.encode"},
    {"dict", "dict.copy"},
    {"tuple", "str.partition str.rpartition"},
    {"bool", "isinstance callable any all hasattr str.startswith str.endswith str.isdigit"},
};

Inferred instanceOf(std::string_view builtin) {
    const Entity* type = builtin.empty() ? nullptr : findBuiltin(builtin);
    return type ? Inferred{Kind::LibraryInstance, type} : Inferred{};
}

Inferred fromEntity(const Entity* entity) {
    if (!entity)
        return {};
    return entity->type ? Inferred{Kind::LibraryInstance, entity->type} : Inferred{Kind::Library, entity};
}

std::string_view classOfLiteral(const Literal& literal) {
    constexpr std::string_view kClasses[] = {"", "", "bool", "int", "int", "float", "complex", "str", "bytes"};
    return kClasses[static_cast<size_t>(literal.kind)];
}

const policy::ToolDeclaration& finalAnswerTool() {
    static const policy::ToolDeclaration tool{"final_answer", "Ends the run and gives its answer.", {{"answer"}}};
    return tool;
}

/// A class and those of its bases that the program defines, nearest first.
struct Lineage {
    std::vector<const ClassDef*> classes;
    /// No other base, decorator or metaclass can add to them.
    bool isComplete = true;
};

Lineage lineageOf(const Program& program, const ClassDef& definition) {
    Lineage lineage{{&definition}};
    for (size_t i = 0; i < lineage.classes.size(); ++i) {
        const ClassDef& current = *lineage.classes[i];
        lineage.isComplete &=
            current.keywords.empty() &&
            std::all_of(current.decoratorList.begin(), current.decoratorList.end(), [&](const Node* decorator) {
                return strings::before(program.source().slice(decorator->range), "(").ends_with("dataclass");
            });
        for (const Node* base : current.bases) {
            const Occurrence* binding = base->is<Name>() ? reachingBinding(program, base->as<Name>()) : nullptr;
            if (binding && binding->node->is<ClassDef>() && lineage.classes.size() < kMaxBases)
                lineage.classes.push_back(&binding->node->as<ClassDef>());
            else
                lineage.isComplete &= program.isBuiltin(base, "object");
        }
    }
    return lineage;
}

class Inference {
public:
    explicit Inference(const Program& program) : m_program(program) {}

    Inferred of(const Node& node) {
        if (++m_steps > kMaxSteps)
            return {};
        switch (node.kind) {
        case NodeKind::Constant: return instanceOf(classOfLiteral(node.as<Constant>().value));
        case NodeKind::JoinedStr: return instanceOf("str");
        case NodeKind::List:
        case NodeKind::ListComp: return instanceOf("list");
        case NodeKind::Dict:
        case NodeKind::DictComp: return instanceOf("dict");
        case NodeKind::Set:
        case NodeKind::SetComp: return instanceOf("set");
        case NodeKind::Tuple: return instanceOf("tuple");
        case NodeKind::NamedExpr: return of(*node.as<NamedExpr>().value);
        case NodeKind::Name: return ofName(node.as<Name>());
        case NodeKind::Attribute: return ofMember(of(*node.as<Attribute>().value), node.as<Attribute>().attr.text);
        case NodeKind::Call: return resultOf(of(*node.as<Call>().func));
        case NodeKind::Subscript: return ofSubscript(node.as<Subscript>());
        case NodeKind::BinOp: return ofSum(node.as<BinOp>());
        default: return {};
        }
    }

    Inferred ofBinding(const Occurrence& binding) {
        const Node& node = *binding.node;
        if (const auto* function = node.tryAs<FunctionDef>())
            return function->decoratorList.empty() ? Inferred{.kind = Kind::Function, .definition = &node} : Inferred{};
        if (node.is<ClassDef>())
            return {.kind = Kind::Class, .definition = &node};
        if (const auto* alias = node.tryAs<Alias>())
            return ofImport(*alias);
        if (const auto* parameter = node.tryAs<Arg>())
            return ofParameter(*parameter);
        if (const Node* value = assignedValue(binding))
            return of(*value);
        const Node* iterable = iteratedValue(binding);
        return iterable ? ofItem(*iterable) : Inferred{};
    }

    Inferred ofMember(const Inferred& owner, std::string_view name) {
        if (owner.kind == Kind::External || (owner.isLibrary(Entity::Kind::Module) && !owner.entity->isClosed))
            return {.kind = Kind::External, .path = fmt::format("{}.{}", owner.dottedName(), name)};
        if (owner.entity)
            return m_program.definesAttribute(name) && owner.kind == Kind::Library
                       ? Inferred{}
                       : fromEntity(findMember(*owner.entity, name));
        if (owner.kind != Kind::Instance && owner.kind != Kind::Class)
            return {};
        const Variable* member = findClassMember(m_program, owner.definition->as<ClassDef>(), name);
        Inferred result = member && member->bindings.size() == 1 && !assignedValue(member->bindings[0])
                              ? ofBinding(member->bindings[0])
                              : Inferred{};
        const bool isImplicitClassMethod = name == "__init_subclass__" || name == "__class_getitem__";
        if (result.kind == Kind::Function && (owner.kind == Kind::Instance || isImplicitClassMethod))
            result.kind = Kind::Method;
        return result;
    }

private:
    Inferred ofName(const Name& name) {
        const Variable& variable = m_program.variableOf(name);
        if (m_program.mentionsInSkipped(name.name) &&
            (variable.bindings.size() != 1 || assignedValue(variable.bindings[0])))
            return {};
        if (variable.bindings.empty())
            return m_program.scopes().module().hasStarImport ? Inferred{} : inferProvided(m_program, name.name);
        if (const Occurrence* binding = reachingBinding(m_program, name))
            return ofBinding(*binding);
        if (variable.scope->kind == ScopeKind::Class || (variable.isGlobal() && policy::isPythonBuiltin(name.name)))
            return {};
        const Inferred first = ofBinding(variable.bindings.front());
        const auto agrees = [&](const Occurrence& binding) { return ofBinding(binding) == first; };
        return first && std::all_of(variable.bindings.begin() + 1, variable.bindings.end(), agrees) ? first
                                                                                                    : Inferred{};
    }

    Inferred ofImport(const Alias& alias) {
        const auto* from = alias.parent->tryAs<ImportFrom>();
        if (!from)
            return inferModule(alias.asname ? alias.name.text : boundName(alias).text);
        return from->level ? Inferred{} : ofMember(inferModule(from->module.text), alias.name.text);
    }

    Inferred ofParameter(const Arg& parameter) {
        const auto& list = parameter.parent->as<Arguments>();
        if (&parameter == list.vararg || &parameter == list.kwarg)
            return instanceOf(&parameter == list.vararg ? "tuple" : "dict");
        const ClassDef* owner = list.parent->is<FunctionDef>() ? classOf(m_program, *list.parent) : nullptr;
        return owner && parameter.arg.text == "self" ? Inferred{.kind = Kind::Instance, .definition = owner}
                                                     : Inferred{};
    }

    Inferred ofItem(const Node& iterable) {
        const auto* call = iterable.tryAs<Call>();
        const Inferred function = call ? of(*call->func) : Inferred{};
        const std::string_view name = function.kind == Kind::Library ? std::string_view(function.entity->name) : "";
        if (name == "range")
            return instanceOf("int");
        return name == "str.split" || name == "str.splitlines" || of(iterable).isInstanceOf("str") ? instanceOf("str")
                                                                                                   : Inferred{};
    }

    Inferred resultOf(const Inferred& function) {
        if (function.kind == Kind::Class) {
            const auto& definition = function.definition->as<ClassDef>();
            return findClassMember(m_program, definition, "__new__")
                       ? Inferred{}
                       : Inferred{.kind = Kind::Instance, .definition = &definition};
        }
        if (function.kind != Kind::Library)
            return {};
        const std::string& name = function.entity->name;
        if (function.entity->kind == Entity::Kind::Class)
            return name == "type" || name == "super" || name == "reversed"
                       ? Inferred{}
                       : Inferred{Kind::LibraryInstance, function.entity};
        for (const auto& [type, functions] : kResults) {
            if (strings::isAmong(name, functions))
                return instanceOf(type);
        }
        return {};
    }

    Inferred ofSubscript(const Subscript& node) {
        const Inferred container = of(*node.value);
        const bool isSliced =
            node.slice->is<Slice>() && (container.isInstanceOf("list") || container.isInstanceOf("tuple"));
        return isSliced || container.isInstanceOf("str") ? container : Inferred{};
    }

    Inferred ofSum(const BinOp& node) {
        const Inferred left = node.op == BinaryOperator::Add ? of(*node.left) : Inferred{};
        return (left.isInstanceOf("str") || left.isInstanceOf("list")) && of(*node.right) == left ? left : Inferred{};
    }

    const Program& m_program;
    int m_steps = 0;
};

/// The attributes that the class's methods assign through `self`.
void addFields(const Program& program, const ClassDef& definition, std::vector<std::string>& names) {
    for (const Scope* method : program.scopes().openedBy(definition).children) {
        const Variable* self = program.findVariable(*method, "self");
        for (const Occurrence& use : self ? std::span(self->uses) : std::span<const Occurrence>()) {
            if (const auto* field = use.node->parent->tryAs<Attribute>(); field && field->ctx == Context::Store)
                names.emplace_back(field->attr.text);
        }
    }
}

} // namespace

std::string Inferred::className() const {
    if (kind == Kind::Instance)
        return std::string(definition->as<ClassDef>().name.text);
    return kind == Kind::LibraryInstance ? entity->name : std::string();
}

Inferred infer(const Program& program, const Node& expression) {
    return Inference(program).of(expression);
}

Inferred inferBinding(const Program& program, const Occurrence& binding) {
    return Inference(program).ofBinding(binding);
}

Inferred inferModule(std::string_view name) {
    const Entity* module = findModule(name);
    return module ? fromEntity(module) : Inferred{.kind = Kind::External, .path = std::string(name)};
}

Inferred inferMember(const Program& program, const Inferred& owner, std::string_view name) {
    return Inference(program).ofMember(owner, name);
}

Inferred inferProvided(const Program& program, std::string_view name) {
    if (const policy::ToolDeclaration* tool = program.policy().findTool(name); tool || name == "final_answer")
        return {.kind = Kind::Tool, .tool = tool ? tool : &finalAnswerTool()};
    return policy::isPythonBuiltin(name) && !program.isProvided(name) ? fromEntity(findBuiltin(name)) : Inferred{};
}

std::optional<policy::Block> blockOfValue(const policy::Policy& policy, const Inferred& value) {
    if (value.dottedName().empty())
        return std::nullopt;
    return (value.isLibrary(Entity::Kind::Module) ? policy::checkModuleValue
                                                  : policy::checkFunctionValue)(policy, value.dottedName());
}

const Variable* findClassMember(const Program& program, const ClassDef& definition, std::string_view name) {
    for (const ClassDef* owner : lineageOf(program, definition).classes) {
        if (const Variable* member = program.findVariable(program.scopes().openedBy(*owner), name);
            member && !member->bindings.empty())
            return member;
    }
    return nullptr;
}

Members membersOf(const Program& program, const Inferred& owner) {
    if (owner.entity) {
        const bool hasMembers = owner.entity->kind == Entity::Kind::Module || owner.entity->kind == Entity::Kind::Class;
        return hasMembers ? Members{memberNames(*owner.entity), owner.entity->isClosed} : Members{};
    }
    if (owner.kind != Kind::Instance && owner.kind != Kind::Class)
        return {};
    const Lineage lineage = lineageOf(program, owner.definition->as<ClassDef>());
    Members members{{}, lineage.isComplete && owner.kind == Kind::Instance};
    for (const ClassDef* definition : lineage.classes) {
        for (const Symbol& symbol : program.scopes().openedBy(*definition).symbols) {
            if (symbol.isAssigned)
                members.names.emplace_back(symbol.name);
        }
        addFields(program, *definition, members.names);
    }
    std::sort(members.names.begin(), members.names.end());
    members.names.erase(std::unique(members.names.begin(), members.names.end()), members.names.end());
    members.areAll &= !program.usesBuiltin("setattr") && !program.definesAttribute("__getattr__") &&
                      !program.definesAttribute("__getattribute__") &&
                      !strings::contains(program.source().text(), "__dict__") &&
                      !strings::contains(program.source().text(), "__setattr__");
    return members;
}

} // namespace gatewalk::analysis
