# gatewalk_precompile(TARGET): gives TARGET the standard library's headers, which the first user compiles for all.
# So all users need the same compiler flags.
function(gatewalk_precompile target)
    get_property(first GLOBAL PROPERTY GATEWALK_PRECOMPILED)
    if(first)
        target_precompile_headers(${target} REUSE_FROM ${first})
    else()
        target_precompile_headers(${target} PRIVATE <fmt/core.h> <algorithm> <array> <atomic> <chrono> <cmath>
            <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <vector>)
        set_property(GLOBAL PROPERTY GATEWALK_PRECOMPILED ${target})
    endif()
endfunction()
