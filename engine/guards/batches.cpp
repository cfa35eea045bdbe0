#include "guards/batches.h"

namespace gatewalk::guards {

std::vector<Batch> planBatches(const std::vector<bool>& isSafe, bool allowsConcurrency) {
    std::vector<Batch> batches;
    for (size_t call = 0; call < isSafe.size(); ++call) {
        if (allowsConcurrency && call > 0 && isSafe[call] && isSafe[call - 1])
            ++batches.back().end;
        else
            batches.push_back({call, call + 1});
    }
    return batches;
}

} // namespace gatewalk::guards
