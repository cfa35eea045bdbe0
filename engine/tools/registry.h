#pragma once

#include "guards/repeats.h"
#include "interpreter/interpreter.h"
#include "tools/tool.h"

#include <mutex>

namespace gatewalk::tools {

/// The live tools of one run, and the way that every call takes: schema, repeat guard, hooks, the tool, hooks
/// again. Add all tools and hooks before the first call.
class Registry {
public:
    explicit Registry(policy::Policy policy) : m_policy(std::move(policy)) {}

    /// Takes the place of a tool with the same name.
    void add(LiveTool tool);
    void remove(std::string_view name);
    void addHook(Hook hook) { m_hooks.push_back(std::move(hook)); }

    const LiveTool* find(std::string_view name) const;
    /// What to say of a name that `find` does not know.
    std::string describeUnknown(std::string_view name) const;
    /// In the order of the definitions.
    std::vector<const LiveTool*> listed() const;
    /// As a JSON array in OpenAI's form.
    const std::string& definitions();

    /// A model's own call, whose result is cut to what it can be shown. `arguments` are an object, or JSON text.
    Result call(const std::string& name, const Json& arguments, const std::atomic<bool>* cancelled = nullptr);
    /// Makes the tools callable by code, and known to checks. The interpreter must not outlive this.
    void equip(interpreter::Setup& setup);
    /// For a refusal that a check foresaw, so that it escalates as those of real calls do.
    void countRefusal(policy::Block& block);
    /// Starts the repeat guard's counts afresh, for the user's next message.
    void startTurn();
    /// Throws `files::FileError` if a call is missing from the log.
    void flushHooks();

private:
    /// A result if the call must not be made.
    std::optional<Result> admit(const Call& call);
    Result execute(const LiveTool& tool, const Call& call);
    void conclude(const Call& call, Result& result);

    policy::Policy m_policy;
    /// In the order of registration.
    std::vector<LiveTool> m_tools;
    std::string m_definitions;
    /// Guards the hooks and the repeat guard.
    std::mutex m_mutex;
    std::vector<Hook> m_hooks;
    guards::RepeatGuard m_repeats;
};

/// Under `tools.fail_on_tool_error`: what to tell the user of the step's first failed call, which ends the run.
/// Refusals at the boundary of the workspace or the network never do.
std::optional<std::string> fatalToolError(const policy::Policy& policy, const interpreter::StepResult& step);

} // namespace gatewalk::tools
