#include "interpreter/tool_dispatch.h"

#include "guards/batches.h"

#include <future>

namespace gatewalk::interpreter {
namespace {

void runTogether(const std::vector<ToolRequest*>& requests) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t i = next++; i < requests.size(); i = next++)
            requests[i]->result = requests[i]->tool->handler(requests[i]->call);
    };
    std::vector<std::future<void>> helpers;
    try {
        while (helpers.size() + 1 < requests.size() && next < requests.size())
            helpers.push_back(std::async(std::launch::async, work));
    } catch (const std::system_error&) {
        // No more threads can be started, so those that are running share the remaining calls.
    }
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
}

} // namespace

void dispatch(std::span<ToolRequest> requests, bool allowsConcurrency) {
    std::vector<bool> isSafe;
    for (const ToolRequest& request : requests)
        isSafe.push_back(request.tool->isConcurrencySafe);
    for (const guards::Batch& batch : guards::planBatches(isSafe, allowsConcurrency)) {
        std::vector<ToolRequest*> admitted;
        for (ToolRequest& request : requests.subspan(batch.begin, batch.end - batch.begin)) {
            if (!request.result && request.tool->admit)
                request.result = request.tool->admit(request.call);
            if (!request.result)
                admitted.push_back(&request);
        }
        runTogether(admitted);
    }
}

ToolResult refusedResult(policy::Block block) {
    return {.kind = ToolResult::Kind::Raised,
            .text = block.rewrite.empty() ? block.message : block.message + ". " + block.rewrite,
            .errorType = block.gate == policy::Gate::Schema ? "TypeError" : "PermissionError",
            .refusal = std::make_shared<const policy::Block>(std::move(block))};
}

} // namespace gatewalk::interpreter
