#include "runtime/native_stack.h"

#include "platform/platform.h"
#include "runtime/memory/page.h"

#include <exception>
#include <utility>

namespace gatewalk::runtime {
namespace {

#if defined(GATEWALK_HAS_ASAN)
/// AddressSanitizer cannot follow an exception through more.
constexpr size_t kStackSize = size_t{64} << 20U;
#else
/// Only the pages that are touched take memory.
constexpr size_t kStackSize = size_t{128} << 20U;
#endif
constexpr size_t kReserve = size_t{4} << 20U;

class NativeStack {
public:
    NativeStack() = default;
    ~NativeStack() { platform::unmap(m_memory.data(), m_memory.size()); }
    NativeStack(const NativeStack&) = delete;
    NativeStack& operator=(const NativeStack&) = delete;

    static NativeStack& ofThisThread() {
        static thread_local NativeStack stack;
        return stack;
    }

    const char* limit() const { return reinterpret_cast<const char*>(m_memory.data()) + kReserve; }

    void run(const std::function<void()>& work) {
        if (m_work)
            return work();
        m_work = &work;
        platform::runOnStack(m_memory, start);
        if (m_thrown)
            std::rethrow_exception(std::exchange(m_thrown, nullptr));
    }

private:
    static void start() {
        NativeStack& stack = ofThisThread();
        try {
            (*stack.m_work)();
        } catch (...) {
            stack.m_thrown = std::current_exception();
        }
        stack.m_work = nullptr;
    }

    std::span<std::byte> m_memory = platform::mapStack(kStackSize);
    /// Null while the thread is on its own stack.
    const std::function<void()>* m_work = nullptr;
    std::exception_ptr m_thrown;
};

} // namespace

void runOnNativeStack(const std::function<void()>& work) {
    NativeStack::ofThisThread().run(work);
}

const char* nativeStackLimit() {
    return NativeStack::ofThisThread().limit();
}

} // namespace gatewalk::runtime
