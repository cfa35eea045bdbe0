#pragma once

// `GATEWALK_ASSERT(condition)` states what must hold whatever the input is, so that a failure is a bug of ours. The
// builds for tests and fuzzing check it and abort. In a user's build the condition is compiled, but not evaluated.

namespace gatewalk {

[[noreturn, gnu::cold]] void failAssertion(const char* condition, const char* file, int line);

} // namespace gatewalk

#if defined(GATEWALK_ASSERTIONS)
#define GATEWALK_ASSERT(condition) ((condition) ? void() : ::gatewalk::failAssertion(#condition, __FILE__, __LINE__))
#else
#define GATEWALK_ASSERT(condition) static_cast<void>(false && (condition))
#endif
