#include "modules/re/matcher.h"

#include "base/utf8.h"
#include "runtime/budget.h"
#include "runtime/errors.h"

#include <algorithm>
#include <exception>
#include <utility>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// PCRE2 cannot be interrupted, so it runs in bounded pieces. A search tries a window of starting places at a time,
// each with a limit on backtracking. An attempt that hits the limit is repeated with a slower compilation of the
// pattern, which calls back at every item and so lets the deadline end it.

namespace gatewalk::modules::re {
namespace {

constexpr uint32_t kQuickMatchLimit = 100'000;
constexpr size_t kFirstStackSize = size_t{512} << 10U;

/// What matching needs on one thread.
struct Workspace {
    Workspace() { reserveGroups(15); }
    ~Workspace() {
        pcre2_match_data_free(data);
        pcre2_jit_stack_free(stack);
        pcre2_match_context_free(context);
    }
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    void reserveGroups(size_t count) {
        if (count < pairs)
            return;
        pcre2_match_data_free(data);
        pairs = count + 1;
        data = pcre2_match_data_create(static_cast<uint32_t>(pairs), nullptr);
    }

    /// 0 goes back to PCRE2's small default.
    void setStackSize(size_t size) {
        pcre2_jit_stack_free(stack);
        stack = size == 0 ? nullptr : pcre2_jit_stack_create(std::min(size, kFirstStackSize), size, nullptr);
        pcre2_jit_stack_assign(context, nullptr, stack);
        pcre2_set_heap_limit(context, static_cast<uint32_t>(std::max(size, kFirstStackSize) >> 10U));
        stackSize = size;
    }

    pcre2_match_context* context = pcre2_match_context_create(nullptr);
    pcre2_match_data* data = nullptr;
    pcre2_jit_stack* stack = nullptr;
    size_t pairs = 0;
    size_t stackSize = 0;
    size_t lastPolledAt = 0;
    /// What ended the step during a callback; it cannot be thrown through PCRE2.
    std::exception_ptr stop;
};

Workspace& workspace() {
    static thread_local Workspace instance;
    return instance;
}

int pollDeadline(pcre2_callout_block* block, void* context) {
    Workspace& space = *static_cast<Workspace*>(context);
    try {
        const auto [low, high] = std::minmax(space.lastPolledAt, block->current_position);
        runtime::countWork(1 + std::min<size_t>(high - low, block->subject_length) / 32);
        space.lastPolledAt = block->current_position;
        return 0;
    } catch (...) {
        space.stop = std::current_exception();
        return PCRE2_ERROR_CALLOUT;
    }
}

[[noreturn]] void lacksFor(int error) {
    std::array<PCRE2_UCHAR, 200> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    runtime::lacks(
        fmt::format("support for this regular expression ({})", reinterpret_cast<const char*>(message.data())));
}

} // namespace

Matcher::~Matcher() {
    for (const Compiled& compiled : m_compiled)
        pcre2_code_free(compiled.code);
}

const Matcher::Compiled& Matcher::compiledFor(const Attempt& attempt, bool polling) {
    const bool narrow = attempt.narrow && m_translation.narrow;
    Compiled& compiled = m_compiled[static_cast<size_t>(attempt.anchoring) * 4 + size_t{narrow} * 2 + polling];
    if (compiled.code)
        return compiled;

    uint32_t options = PCRE2_MULTILINE | PCRE2_ALT_CIRCUMFLEX | PCRE2_DOTALL | PCRE2_USE_OFFSET_LIMIT;
    options |= narrow ? 0 : PCRE2_UTF | PCRE2_UCP | PCRE2_NO_UTF_CHECK;
    options |= attempt.anchoring == Anchoring::Search ? 0 : PCRE2_ANCHORED;
    options |= polling ? PCRE2_AUTO_CALLOUT : 0;
    const std::string& body = narrow ? *m_translation.narrow : m_translation.wide;
    const std::string source = attempt.anchoring == Anchoring::Whole ? "(?:" + body + ")\\z" : body;
    runtime::countWork(2000 + 10 * source.size());

    pcre2_compile_context* context = pcre2_compile_context_create(nullptr);
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    int error = 0;
    PCRE2_SIZE errorOffset = 0;
    compiled.code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(), options, &error,
                                  &errorOffset, context);
    pcre2_compile_context_free(context);
    if (!compiled.code)
        lacksFor(error);
    compiled.isNative = pcre2_jit_compile(compiled.code, PCRE2_JIT_COMPLETE) == 0;
    return compiled;
}

int Matcher::run(const Attempt& attempt, size_t start, bool polling) {
    Workspace& space = workspace();
    const Compiled& compiled = compiledFor(attempt, polling);
    pcre2_set_match_limit(space.context, polling ? UINT32_MAX : kQuickMatchLimit);
    pcre2_set_callout(space.context, pollDeadline, &space);
    const uint32_t options =
        PCRE2_NO_UTF_CHECK | (attempt.mustAdvance && start == attempt.start ? PCRE2_NOTEMPTY_ATSTART : 0);
    const auto* subject = reinterpret_cast<PCRE2_SPTR>(attempt.subject.empty() ? "" : attempt.subject.data());
    while (true) {
        const int result = (compiled.isNative ? pcre2_jit_match : pcre2_match)(
            compiled.code, subject, attempt.subject.size(), start, options, space.data, space.context);
        if (result == PCRE2_ERROR_CALLOUT)
            std::rethrow_exception(std::exchange(space.stop, nullptr));
        if (result != PCRE2_ERROR_JIT_STACKLIMIT && result != PCRE2_ERROR_HEAPLIMIT)
            return result;
        const size_t larger = std::max(space.stackSize * 4, kFirstStackSize);
        runtime::Heap::current().requireRoom(larger);
        runtime::countWork(larger / 64);
        space.setStackSize(larger);
    }
}

std::span<const size_t> Matcher::match(const Attempt& attempt) {
    Workspace& space = workspace();
    space.reserveGroups(m_translation.groupCount);
    if (space.stackSize > 16 * kFirstStackSize)
        space.setStackSize(0);
    const std::string_view subject = attempt.subject;
    for (size_t start = attempt.start, last = 0; start <= subject.size(); start = last + 1) {
        // One attempt may scan all the rest, so the window shrinks as that grows.
        const size_t window = std::clamp<size_t>((size_t{1} << 28U) / (subject.size() - start + 1), 16, 1024);
        last = attempt.anchoring == Anchoring::Search ? std::min(start + window, subject.size()) : subject.size();
        while (!attempt.narrow && last + 1 < subject.size() && utf8::isContinuation(subject[last + 1]))
            ++last;
        pcre2_set_offset_limit(space.context, last);
        int result = run(attempt, start, false);
        if (result == PCRE2_ERROR_MATCHLIMIT)
            result = run(attempt, start, true);
        if (result < PCRE2_ERROR_NOMATCH)
            lacksFor(result);

        size_t* offsets = pcre2_get_ovector_pointer(space.data);
        const size_t scanned = (result > 0 ? offsets[1] : last) - start;
        runtime::countWork(attempt.anchoring == Anchoring::Search ? 16 + scanned * 4 : 16 + scanned / 16);
        if (result > 0) {
            const size_t count = 2 * (m_translation.groupCount + 1);
            std::fill(offsets + 2 * static_cast<size_t>(result), offsets + count, kUnset);
            return {offsets, count};
        }
    }
    return {};
}

} // namespace gatewalk::modules::re
